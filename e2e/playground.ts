/** The page as a user sees it. Every test also fails on an uncaught error, or on a request to another host. */
import { readFile } from 'node:fs/promises';
import { test as base, expect, type Locator, type Page, type Worker } from '@playwright/test';

/** Small enough for any engine, and independent of the presets. */
const TINY = {
  problem: 'burgers',
  engine: 'cpu',
  optimizer: 'adam',
  rate: 0.01,
  decay: 1,
  depth: 2,
  width: 8,
  points: 200,
  conditionPoints: 32,
  resampleEvery: 0,
  labels: 6,
  e: 0.01,
  q: 0.01,
  steps: 200,
  seconds: 'none',
  stopLoss: 'none',
  '1.method': 'pinn',
  '2.method': 'pinn+pw',
};

export type Overrides = Record<string, string | number | undefined>;

export const tiny = (overrides: Overrides = {}): string =>
  String(
    new URLSearchParams(
      Object.entries({ ...TINY, ...overrides }).flatMap(([key, value]) =>
        value === undefined ? [] : [[key, String(value)]],
      ),
    ),
  );

const numberIn = (text: string | null): number => Number(text?.replace('−', '-').replaceAll(',', ''));

/** The address of a sweep of tiny runs. */
export const tinySweep = (more: string, overrides: Overrides = {}): string =>
  `?${tiny({ '1.method': undefined, '2.method': undefined, ...overrides })}&${more}`;

export class Playground {
  readonly status: Locator;
  readonly iteration: Locator;
  readonly alert: Locator;
  readonly notice: Locator;
  readonly sweepStatus: Locator;

  constructor(readonly page: Page) {
    this.status = page.getByTestId('status');
    this.iteration = page.getByTestId('iteration');
    this.alert = page.getByRole('alert');
    this.sweepStatus = page.getByTestId('sweep-status');
    this.notice = page.getByRole('status');
  }

  /** Opens tiny runs and lets them finish, or opens them paused. */
  async open(overrides: Overrides = {}, base = '') {
    await this.page.goto(`${base}?${tiny(overrides)}`);
    await this.settled('paused' in overrides ? 'paused' : 'finished');
  }

  settled = (state: 'paused' | 'finished') => expect(this.status).toContainText(state);

  /** Waits until the runs have stopped at this iteration. */
  async finishedAt(iteration: number) {
    await expect(this.iteration).toHaveText(iteration.toLocaleString('en'));
    await this.settled('finished');
  }

  button = (name: string) => this.page.getByRole('button', { name, exact: true });
  press = (name: string) => this.button(name).click();
  card = (name: string) => this.page.getByRole('region', { name, exact: true });
  box = (name: string) => this.page.getByRole('complementary').getByRole('textbox', { name, exact: true });
  choice = (name: string) => this.page.getByRole('combobox', { name, exact: true });
  slider = (name: string) => this.page.getByRole('slider', { name, exact: true });
  field = (name: string, run = 'A') => this.page.getByRole('group', { name: `${name} of run ${run}`, exact: true });
  runNames = () => this.page.locator('.run-head .run-name > span:last-child');

  async type(name: string, value: string) {
    await this.box(name).fill(value);
    await this.box(name).press('Enter');
  }

  reading = (name: string, run = 'A') =>
    this.page.locator(`.run-head[aria-label="Run ${run}"] dl > div`, { hasText: name }).locator('dd');

  number = async (name: string, run = 'A') => numberIn(await this.reading(name, run).textContent());

  /** Every run's loss and error, as shown. */
  readings = () => this.page.locator('.run-head dd').allTextContents();

  /** A field's picture, as a checksum of a few places that does not depend on how fine the grid is. */
  async colours(name: string, run = 'A') {
    return this.field(name, run)
      .locator('canvas.raster')
      .evaluate((canvas: HTMLCanvasElement) =>
        [0.2, 0.5, 0.8].flatMap((across) =>
          [0.25, 0.75].flatMap((down) => [
            ...canvas.getContext('2d')!.getImageData(across * canvas.width, down * canvas.height, 1, 1).data,
          ]),
        ),
      );
  }

  /** Waits until a field looks clearly unlike `before`. */
  changedFrom = (before: number[], name: string, run = 'A') =>
    expect
      .poll(async () =>
        Math.max(...(await this.colours(name, run)).map((value, index) => Math.abs(value - before[index]))),
      )
      .toBeGreaterThan(20);

  /** What Plotly has been given to draw. */
  traces = (within = this.card('Curves')) =>
    within.locator('.js-plotly-plot').evaluate((plot) =>
      (plot as unknown as { data: { name: string; type?: string; x: ArrayLike<number>; text?: string[] }[] }).data.map(
        ({ name, type, x, text }) => ({
          name,
          type,
          text,
          last: x[x.length - 1],
        }),
      ),
    );

  traceNames = async () => (await this.traces()).map(({ name }) => name);

  /** The training worker, and not one of its threads. */
  async worker(name = 'session') {
    const candidates = this.page.workers().filter((worker) => worker.url().includes('/main-'));
    const names = await Promise.all(candidates.map((worker) => worker.evaluate(() => self.name).catch(() => 'gone')));
    return candidates[names.findLastIndex((each) => each.startsWith(name))];
  }

  /** Drops a file on the page. */
  async drop(name: string, text: string) {
    const dataTransfer = await this.page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await this.page.dispatchEvent('body', 'drop', { dataTransfer });
  }

  /** Waits until the browser's storage has runs at this iteration. */
  savedAt = (iteration: number) =>
    expect(async () => {
      await this.press('Runs');
      const entries = this.page
        .getByRole('listitem')
        .filter({ hasText: new RegExp(`at iteration ${iteration}(?!\\d)`) });
      await expect(entries)
        .not.toHaveCount(0, { timeout: 1000 })
        .finally(() => this.press('Close'));
    }).toPass();

  iterationNow = async () => numberIn(await this.iteration.textContent());

  async download(button: string) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
    return {
      name: download.suggestedFilename(),
      buffer: await readFile(await download.path()),
      mimeType: 'application/json',
    };
  }

  /** The loss falls, and the fields change, from the first iteration to the last. */
  async seeItLearn(overrides: Overrides, base = '') {
    await this.open({ ...overrides, paused: 1 }, base);
    const before = await this.colours('Prediction');
    await this.press('Step');
    await expect(this.iteration).toHaveText('1');
    const first = [await this.number('Loss', 'A'), await this.number('Loss', 'B')];
    await this.press('Play');
    await this.settled('finished');
    expect(await this.number('Loss', 'A')).toBeLessThan(0.8 * first[0]);
    expect(await this.number('Loss', 'B')).toBeLessThan(0.8 * first[1]);
    await this.changedFrom(before, 'Prediction');
  }
}

const ON_PURPOSE = 'on purpose';

export const crash = (worker: Worker) =>
  worker.evaluate(
    (message) =>
      void setTimeout(() => {
        throw new Error(message);
      }),
    ON_PURPOSE,
  );

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, context }, use) => {
    const faults: string[] = [];
    context.on(
      'weberror',
      (error) =>
        error.error().message.includes(ON_PURPOSE) || faults.push(error.error().stack ?? error.error().message),
    );
    context.on('request', (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith('http') && hostname !== '127.0.0.1') faults.push(`A request to ${request.url()}`);
    });
    await use(new Playground(page));
    expect(faults).toEqual([]);
  },
});

export { expect };
