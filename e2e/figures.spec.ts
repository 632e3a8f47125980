/** Everything in a view belongs to one iteration, and an export is what the view showed. */
import type { Locator } from '@playwright/test';
import { expect, type Playground, test } from './playground';

interface PlotElement {
  data: { y: number[] }[];
  layout: { shapes: { x0: number; xref: string }[]; annotations: { y: number }[] };
}

const cursorsOf = (chart: Locator) =>
  chart.evaluate((plot) =>
    (plot as unknown as PlotElement).layout.shapes.filter(({ xref }) => xref === 'x').map(({ x0 }) => x0),
  );

const csvOf = async (app: Playground) =>
  (await app.download('CSV')).buffer
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split(','));

test('the counts, ρ and the sentence follow e at once, and ρ is what the next iteration uses', async ({
  app,
  page,
}) => {
  await app.open({ steps: 50 });
  const card = app.card('Point weighting');
  await card.locator('.update').scrollIntoViewIfNeeded();
  await app.type('Level e', '100');
  await expect(card).toContainText(/200 easy and 0 hard.*ρ = 0\.0000.*α = 0.*Every point is easy/);

  await app.type('Level e', '0.1');
  await expect(card).toContainText(/e = 0\.1.*Stage/);
  const rho = Number(/ρ = ([\d.]{6})/.exec((await card.locator('.update').textContent())!)![1]);
  await app.press('Step');
  const chart = card.locator('.js-plotly-plot');
  await chart.scrollIntoViewIfNeeded();
  await expect.poll(async () => (await app.traces(card))[0].last).toBe(50);
  expect(await chart.evaluate((plot) => (plot as unknown as PlotElement).data[0].y.at(-1))).toBeCloseTo(rho, 3);

  const labels = await chart.evaluate((plot) => (plot as unknown as PlotElement).layout.annotations.map(({ y }) => y));
  expect(labels.map((height) => height < 0 || height > 1)).toEqual([true, true]);
  await app.type('Strength q', '0');
  await expect(page.locator('.update > p')).toContainText('q is 0');
});

test('looking back takes the curves, the scoreboard and the settings along', async ({ app, page }) => {
  await app.open({ '1.steps': 100, '2.steps': 200, steps: undefined, '2.rate@250': 0.02 });
  await app.press('Run B');
  await page.locator('summary', { hasText: 'Stopping' }).click();
  await app.type('Iterations', '400');
  await app.settled('paused');
  await app.press('Play');
  await app.finishedAt(400);
  const end = () =>
    page
      .locator('.curves .js-plotly-plot')
      .evaluate((plot) => (plot as unknown as PlotElement).data[1].y.at(-1)!.toPrecision(3))
      .then(Number);
  await expect.poll(end).toBe(await app.number('Loss', 'B'));
  await expect.poll(async () => (await app.traces())[1].last).toBe(400);
  await app.slider('Timeline').fill('200');
  const chart = page.locator('.curves .js-plotly-plot');
  const rows = app.card('Scoreboard').locator('tbody tr');
  await expect(rows.locator('td:nth-of-type(4)')).toHaveText(['100', '200']);
  await expect.poll(() => cursorsOf(chart)).toEqual([200]);
  await expect(rows.last()).not.toContainText('Finished');
  await expect(rows.last().locator('td').first()).toHaveText((await app.reading('Loss', 'B').textContent())!);
  await app.press('Seconds');
  await expect.poll(() => cursorsOf(chart)).toHaveLength(2);

  await expect(app.box('Rate')).toHaveValue('0.01');
  await app.type('Strength q', '0.02');
  await expect(app.iteration).toHaveText('400');
  await expect(app.box('Rate')).toHaveValue('0.02');
});

test('an exported slice has its zoom, its samples, its iteration and its fixed coordinate', async ({ app, page }) => {
  await app.open({ problem: 'heat', '1.method': 'pinn+data', '2.method': undefined, steps: 5 });
  await app.press('Enlarge Prediction of run A');
  const ticks = page.locator('dialog .xtick text');
  await expect(ticks.first()).toBeVisible();
  const whole = await ticks.allTextContents();
  const { x, y, width, height } = (await page.locator('dialog .nsewdrag').boundingBox())!;
  await page.mouse.move(x + 0.55 * width, y + 0.2 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.75 * width, y + 0.4 * height, { steps: 3 });
  await page.mouse.up();
  await expect(ticks.first()).not.toHaveText(whole[0]);

  const svg = (await app.download('SVG')).buffer.toString();
  const exported = [...svg.matchAll(/class="xtick"><text[^>]*>([^<]*)/g)].map(([, text]) => text);
  expect(exported.length).toBeGreaterThan(1);
  expect(exported).not.toContain(whole[0]);
  expect(svg).toContain('labelled samples');
  expect(svg).toContain('Iteration 5');

  const [header, ...rows] = await csvOf(app);
  expect(header.toSorted()).toEqual(['sample t', 'sample u', 'sample x', 'sample y', 't', 'u', 'x', 'y']);
  expect(new Set(rows.map((row) => row[header.indexOf('t')]))).toEqual(new Set(['0.5']));
  expect(rows.filter((row) => row[header.indexOf('sample u')])).toHaveLength(6);
  await app.press('Close');
  await app.press('Enlarge the cut');
  expect((await csvOf(app))[0]).toEqual(expect.arrayContaining(['t', 'x', 'y']));
});

test("a disc is round, on each run's own domain, and no button covers a field", async ({ app }) => {
  const pde = `let L = 1
    domain x in [0, L], y in [0, 1]
    remove hole = disc(0.5, 0.5, 0.2)
    unknown u
    equation lap(u) = 1
    on boundary: u = 0`;
  await app.open({ problem: undefined, pde, '2.constants': 'L=2', paused: 1 });
  const [a, b] = await Promise.all(['A', 'B'].map(async (run) => (await app.field('Prediction', run).boundingBox())!));
  expect(a.width / a.height).toBeCloseTo(1, 1);
  expect(b.width / b.height).toBeCloseTo(2, 1);
  await expect(app.field('Prediction', 'B').locator('.axes g').first()).toContainText('2');
  const button = (await app.button('Enlarge Prediction of run A').boundingBox())!;
  expect(button.y).toBeGreaterThanOrEqual(a.y + a.height - 0.5);
});

test('the curves have every pane from iteration 0, and a key to the constants being found', async ({ app }) => {
  const pde = `domain t in [0, 10]
    unknown T
    find k = 1
    find ambient = 2
    equation T_t = -k*(T - ambient)
    at t = 0: T = 9
    exact T = 3 + 6*exp(-t/2)`;
  await app.open({ problem: undefined, pde, '1.method': 'pinn+data', '2.method': undefined, paused: 1 });
  await expect(app.card('Curves').locator('.cartesianlayer > .subplot')).toHaveCount(3);
  await expect(app.card('Curves').locator('header .legend > span')).toHaveText([/PINN/, 'k', 'ambient']);
});
