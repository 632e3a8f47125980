import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { expect, test, tinySweep } from './playground';

/** A run that brings up every section of the page. */
const EVERYTHING = { '2.method': 'ga-pinn+pw', steps: 50 };

const PLACES = [
  ['?view=lessons', 'Lesson 8'],
  ['?view=results', 'as the paper claims'],
  ['?lesson=pinn&paused', 'Try it'],
  [tinySweep('vary=width=4,5&vary=depth=1,2'), '0 of 20 runs'],
];

async function seriousFindings(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (globalThis as unknown as { axe: typeof axe }).axe.run());
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await app.open(EVERYTHING);
    await expect(page.locator('.curves .js-plotly-plot')).toBeVisible();
    await expect(app.card('GA-PINN').locator('.katex').first()).toBeVisible();
    await page.locator('details').evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')));
    expect(await seriousFindings(page)).toEqual([]);
    for (const dialog of ['Share', 'Runs', 'Enlarge the cut', 'Edit equation']) {
      await app.press(dialog);
      await expect(page.getByRole('dialog')).toBeVisible();
      expect(await seriousFindings(page)).toEqual([]);
      await app.press('Close');
    }
    for (const [address, landmark] of PLACES) {
      await page.goto(address);
      await expect(page.getByText(landmark).first()).toBeVisible();
      expect(await seriousFindings(page)).toEqual([]);
    }
  });
}

test('the theme follows the system until it is chosen, and then survives a reload', async ({ app, page }) => {
  const lightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  await page.emulateMedia({ colorScheme: 'dark' });
  await app.open({ paused: 1 });
  expect(await lightness()).toBeLessThan(50);
  const dark = await app.colours('Point weights');
  await app.press('Use the light theme');
  await app.changedFrom(dark, 'Point weights');
  await expect(page).toHaveURL(/theme=light/);
  await page.reload();
  await expect.poll(lightness).toBeGreaterThan(200);
});

test('is usable at 390 px', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await app.open(EVERYTHING);
  await expect(app.card('GA-PINN').locator('.katex').first()).toBeVisible();
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(await overflow()).toBe(0);
  await app.press('All six methods');
  await expect(app.runNames()).toHaveCount(6);
  expect(await overflow()).toBe(0);
  expect((await app.field('Prediction', 'F').boundingBox())!.width).toBeGreaterThan(120);
  await app.type('Width', '6');
  await expect(page).toHaveURL(/width=6/);
  await expect(app.button('Step')).toBeInViewport();
  for (const [address, landmark] of PLACES) {
    await page.goto(address);
    await expect(page.getByText(landmark).first()).toBeVisible();
    expect(await overflow()).toBe(0);
  }
});

test('every control explains itself, and the fields answer to the keyboard', async ({ app, page }) => {
  await app.open(EVERYTHING);
  await expect(app.card('GA-PINN')).toBeVisible();
  const silent = await page
    .locator('button, input, select')
    .evaluateAll((controls) =>
      controls.filter((control) => !control.closest('[aria-description$="."]')).map((control) => control.outerHTML),
    );
  expect(silent).toEqual([]);

  await app.slider('Width').focus();
  await page.keyboard.press('Tab');
  await expect(app.box('Width')).toBeFocused();
  await expect(page.locator('.hint')).toContainText('neurons in each hidden layer');

  await app.field('Prediction').focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press('ArrowRight');
  await expect(app.field('Prediction').locator('.read-out')).toContainText('t = 0.6, x = 0');
  await page.keyboard.press('Enter');
  await expect(app.slider('t of the cut')).toHaveValue('60');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(app.button('Enlarge Prediction of run A')).toBeFocused();
});

test('reduced motion stops what is animated', async ({ app, page }) => {
  await app.open();
  await app.type('Width', 'wide');
  const notice = page.locator('.notice');
  await expect(notice).toHaveCSS('animation-name', 'rise');
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect(notice).toHaveCSS('animation-name', 'none');
});
