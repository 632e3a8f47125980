import { readFileSync } from 'node:fs';
import { expect, test } from './playground';

test('fields have a linked read-out, a residual, overlays and a movable cut', async ({ app, page }) => {
  await app.open();
  await app.press('Residual');
  await expect(app.field('Residual', 'B').locator('canvas.raster')).toBeVisible();

  await app.field('Error').hover({ position: { x: 30, y: 30 } });
  await expect(page.locator('.read-out')).toHaveCount(10);
  const [prediction, reference, error] = (await page.locator('.read-out b').allTextContents()).map((text) =>
    Number(text.replaceAll('−', '-')),
  );
  expect(prediction - reference).toBeCloseTo(error, 2);

  await expect(app.field('Prediction').locator('canvas')).toHaveCount(1);
  await app.press('Equation');
  await expect(app.field('Prediction').locator('canvas')).toHaveCount(2);

  const reference0 = app.card('Cut').locator('path.reference').first();
  const before = await reference0.getAttribute('d');
  const box = (await app.field('Prediction').boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + 40);
  await page.mouse.down();
  await page.mouse.move(box.x - 10, box.y + 40, { steps: 3 });
  await page.mouse.up();
  await expect(app.card('Cut')).toContainText('t = 0');
  await expect(app.slider('t of the cut')).toHaveValue('0');
  await expect(reference0).not.toHaveAttribute('d', before!);
  await app.press('Turn the cut');
  await expect(app.slider('x of the cut')).toBeVisible();
});

test('a field opens large in Plotly, and exports as PNG, SVG and CSV', async ({ app, page }) => {
  await app.open();
  await app.press('Enlarge Reference of run A');
  await expect.poll(async () => (await app.traces(page.getByRole('dialog')))[0].type).toBe('heatmap');
  expect((await app.download('PNG')).buffer.subarray(1, 4).toString()).toBe('PNG');
  expect((await app.download('SVG')).buffer.toString()).toMatch(/^<svg.*Burgers: Reference/s);
  const [header, ...rows] = (await app.download('CSV')).buffer.toString().trim().split(/\r?\n/);
  expect(header).toBe('t,x,true u');
  const [t, x, u] = rows.map((row) => row.split(',').map(Number)).find(([, x]) => x > 0.5)!;
  expect(t).toBeLessThan(0.02);
  expect(u).toBeCloseTo(-Math.sin(Math.PI * x), 1);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('curves show each term and the adversarial losses, by iteration or seconds, and export', async ({ app }) => {
  await app.open({ '2.method': 'ga-pinn' });
  await app.press('Each term');
  await expect.poll(app.traceNames).toEqual(expect.arrayContaining(['A: PINN, equation', 'B: GA-PINN, at t = 0']));
  await app.page.getByRole('button', { name: /^L ?G/ }).click();
  await expect.poll(app.traceNames).toEqual(expect.arrayContaining(['B: GA-PINN, L_G', 'B: GA-PINN, L_D']));
  expect((await app.traces())[0].last).toBe(199);
  await app.press('Seconds');
  await expect.poll(async () => (await app.traces())[0].last).not.toBe(199);

  await app.press('Enlarge the curves');
  const csv = (await app.download('CSV')).buffer.toString();
  expect(csv).toMatch(/^run,series,iteration,seconds,value/);
  expect(csv).toMatch(/^B: GA-PINN,nrmse,200,/m);
  expect((await app.download('SVG')).buffer.toString()).toContain('B: GA-PINN, L_G');
});

test('every problem opens, with slices, fields and constants as it needs them', async ({ app }) => {
  await app.open({ paused: 1 });
  const choose = async (name: string, title: string) => {
    await app.choice('Problem').selectOption(name);
    await expect(app.card('Equation').getByRole('heading')).toHaveText(title);
    await expect(app.reading('NRMSE')).toHaveText(/\d/);
  };
  const seeReferenceChange = async (change: () => Promise<unknown>) => {
    const before = await app.colours('Reference');
    await change();
    await app.changedFrom(before, 'Reference');
  };
  await choose('poisson', 'Poisson');
  await choose('helmholtz', 'Helmholtz');
  await seeReferenceChange(() => app.type('Constant k', '9'));
  await choose('schrodinger', 'Schrödinger');
  await expect(app.button('|h|')).toHaveAttribute('aria-pressed', 'true');
  await seeReferenceChange(() => app.press('v'));
  await choose('poisson-10d', 'Poisson in ten dimensions');
  await expect(app.page.getByRole('slider', { name: /of the slice/ })).toHaveCount(8);
  await seeReferenceChange(() => app.slider('x3 of the slice').fill('100'));
  await choose('heat', 'Heat');
  await app.slider('t of the slice').fill('100');
  await app.press('Enlarge Prediction of run A');
  await expect(app.page.locator('dialog .gtitle')).toContainText(/, t = 1$/);
});

const example = (name: string) => readFileSync(`src/problem/examples/${name}.pde`, 'utf8');

test("a user's own problem is drawn: as curves, with holes, with a constant to find, or with no reference", async ({
  app,
  page,
}) => {
  const own = (pde: string, more = {}) => app.open({ problem: undefined, pde, steps: 20, ...more });
  await own(example('logistic'));
  await expect(app.field('Prediction').locator('path.line')).toHaveCount(2);

  await own(example('l-shape-with-hole'));
  const alphas = (await app.colours('Prediction')).filter((_, index) => index % 4 === 3);
  expect(new Set(alphas)).toEqual(new Set([0, 255]));

  await own(example('find-the-mass'), { '1.method': 'pinn+data', '2.method': undefined });
  await expect.poll(app.traceNames).toHaveLength(3);

  const title = '<img src=x onerror=alert(1)> & <b>co</b>';
  await own(`title ${title}\ndomain x in [0, 1], y in [0, 1]\nunknown u\nequation lap(u) = 1\non boundary: u = 0`);
  await expect(app.card('Equation').getByRole('heading')).toHaveText(title);
  await expect(app.card('Fields')).toContainText('so no error can be shown');
  await expect(app.field('Error')).toHaveCount(0);
  await expect(app.reading('NRMSE')).toHaveCount(0);
  await app.press('Enlarge Prediction of run A');
  await expect(page.locator('dialog .gtitle')).toContainText(title);
});
