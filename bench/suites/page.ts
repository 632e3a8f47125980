/** The built page in Chromium, beside the same runs with no page: what drawing costs, and how the page answers. */
import { availableParallelism } from 'node:os';
import { chromium, type Page } from '@playwright/test';
import { preview } from 'vite';
import { openEngine } from '../../src/cli/engines';
import type { Engine } from '../../src/engine/contract';
import { BUILTIN_PROBLEMS } from '../../src/problem/builtin';
import { readLink } from '../../src/formats/link';
import { METHOD_NAMES } from '../../src/train/methods';
import { prepare } from '../../src/train/setup';
import { findChromium } from '../../test/chromium.js';
import { elapsed } from '../runs';
import { figure, markdown } from '../tables';
import { ourContender, timeSteps } from '../workload';

const runsOf = (methods: readonly string[]): string =>
  methods.map((method, k) => `${k + 1}.method=${encodeURIComponent(method)}`).join('&');

const SCENES: Record<string, string> = {
  'the opening page': '',
  'four runs': runsOf(METHOD_NAMES.slice(0, 4)),
  ...Object.fromEntries(
    Object.keys(BUILTIN_PROBLEMS).map((name) => [`${name}, six methods`, `problem=${name}&${runsOf(METHOD_NAMES)}`]),
  ),
  'burgers, paper': 'preset=paper',
  'heat, paper': 'problem=heat&preset=paper',
  ...Object.fromEntries([17, 50, 200].map((width) => [`poisson, width ${width}`, `problem=poisson&width=${width}`])),
  'a million points': 'preset=paper&points=1000000&method=pinn',
};

const WINDOW_MS = 6000;

/** Runs in the page. The rate is taken between changes of the counter, which moves only with each picture. */
function watch(duration: number): Promise<{ rate: number; framesPerSecond: number; worstGap: number }> {
  const counter = document.querySelector('[data-testid=iteration]');
  const times: number[] = [];
  const ticks: { time: number; iteration: number }[] = [];
  let shown = counter?.textContent;
  return new Promise((resolve) => {
    function onFrame(time: number): void {
      times.push(time);
      if (counter?.textContent !== shown)
        ticks.push({ time, iteration: Number(counter?.textContent.replaceAll(',', '')) });
      shown = counter?.textContent;
      if (time - times[0] < duration || ticks.length < 2) return void requestAnimationFrame(onFrame);
      const [first, last] = [ticks[0], ticks[ticks.length - 1]];
      resolve({
        rate: (1000 * (last.iteration - first.iteration)) / (last.time - first.time),
        framesPerSecond: (1000 * (times.length - 1)) / (time - times[0]),
        worstGap: Math.max(...times.slice(1).map((each, k) => each - times[k])),
      });
    }
    requestAnimationFrame(onFrame);
  });
}

/** Runs in the page: from the click until the status says "paused". */
async function timePause(): Promise<number> {
  const start = performance.now();
  document.querySelector<HTMLElement>('[aria-label=Pause]')?.click();
  while (!document.querySelector('[data-testid=status]')?.textContent.includes('paused'))
    await new Promise((next) => setTimeout(next));
  return performance.now() - start;
}

async function rateWithoutPage(engine: Engine, link: string): Promise<number> {
  const configs = readLink(link).configs;
  let milliseconds = 0;
  for (const config of configs) {
    milliseconds += (await timeSteps(await ourContender(engine, prepare(config)), 3 / configs.length)).milliseconds;
  }
  return 1000 / milliseconds;
}

async function measure(page: Page, address: string): Promise<number[]> {
  const start = await elapsed(async () => {
    await page.goto(`${address}&paused`);
    await page.getByTestId('status').getByText('paused').waitFor();
  });
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.waitForTimeout(3000);
  const { rate, framesPerSecond, worstGap } = await page.evaluate(watch, WINDOW_MS);
  return [rate, start, framesPerSecond, worstGap, await page.evaluate(timePause)];
}

export async function pageCosts(only: string[]): Promise<void> {
  const server = await preview({ preview: { host: '127.0.0.1', port: 0 } });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const engine = await openEngine('cpu', availableParallelism());
  const header = [
    '',
    'iterations/s without the page',
    'in the page',
    'ms to open',
    'frames/s',
    'worst gap, ms',
    'Pause, ms',
  ];
  console.log(`\n### The page on the CPU engine, Chromium ${browser.version()}\n\n${markdown(header, [])}`);
  for (const [name, scene] of Object.entries(SCENES).filter(([each]) => only.length === 0 || only.includes(each))) {
    const link = `engine=cpu&steps=5000000&stopLoss=none&${scene}`;
    const alone = await rateWithoutPage(engine, link);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const [rate, ...others] = await measure(page, `${server.resolvedUrls?.local[0]}?${link}`);
    await page.close();
    console.log(
      `| ${name} | ${figure(alone)} | ${figure(rate)} (${Math.round((100 * rate) / alone)}%) | ${others.map(Math.round).join(' | ')} |`,
    );
  }
  await browser.close();
  await server.close();
}
