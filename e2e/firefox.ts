/** The CPU path in an installed Firefox, which Puppeteer drives as it is: ONLY=firefox npx playwright test */
import { expect, test } from '@playwright/test';
import { type Browser, launch, type Page } from 'puppeteer-core';
import { tiny, tinySweep } from './playground';

let browser: Browser;
let page: Page;
const faults: unknown[] = [];

test.beforeAll(async () => {
  const executablePath = process.env.FIREFOX ?? '/usr/bin/firefox-esr';
  browser = await launch({ browser: 'firefox', executablePath, defaultViewport: { width: 1440, height: 900 } });
  page = (await browser.newPage()).on('pageerror', (error) => faults.push(error));
});
test.afterEach(async () => {
  await page.screenshot({ path: test.info().outputPath('end.png') as `${string}.png` });
  expect(faults).toEqual([]);
});
test.afterAll(() => browser.close());

const open = (address: string) => page.goto(`${test.info().project.use.baseURL}${address}`);
const textOf = (selector: string) => page.evaluate((css) => document.querySelector(css)?.textContent ?? '', selector);
const shows = (selector: string, text: string) => expect.poll(() => textOf(selector)).toContain(text);
const press = (text: string) => page.locator(`::-p-xpath(//button[normalize-space()="${text}"])`).click();
const error = async () => Number((await textOf('.run-head dl > div:nth-child(2) dd')).replace('−', '-') || NaN);

test('learns on the CPU, draws its curves, and survives a reload', async () => {
  await open(`?${tiny({ engine: 'auto', '2.method': 'ga-pinn+pw', paused: 1 })}`);
  await shows('.status', 'Adam on CPU paused');
  const before = await error();
  await page.keyboard.press(' ');
  await shows('.status', 'finished');
  expect(await error()).toBeLessThan(0.8 * before);
  await page.waitForSelector('.curves .scatterlayer path');
  await press('Runs');
  await shows('.entries', 'at iteration 200');
  await page.reload();
  await shows('.notice', 'Restored at iteration 200');
});

test('solves an edited problem with Gauss–Newton', async () => {
  await open('?paused');
  await press('Edit equation');
  await page.waitForSelector('.cm-content');
  await page.select('dialog select', 'clamped-beam');
  await shows('.preview', 'Clamped beam');
  await press('Train');
  await shows('.status', 'Gauss–Newton on CPU');
  await expect.poll(error).toBeLessThan(1e-3);
});

test('runs a sweep', async () => {
  await open(tinySweep('vary=optimizer=adam,soap&seeds=2'));
  await press('Run');
  await shows('.sweep-progress', '4 of 4 runs, finished');
});
