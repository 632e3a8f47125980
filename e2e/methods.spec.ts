import { expect, test } from './playground';

test('point weighting shows its weights, classes, ρ and rule, and e can be dragged in mid-run', async ({
  app,
  page,
}) => {
  await app.open({ steps: 5_000_000, paused: 1, e: 0.05 });
  const uniform = await app.colours('Point weights', 'B');
  expect(await app.colours('Point weights', 'A')).toEqual(uniform);
  await app.press('Play');
  await app.changedFrom(uniform, 'Point weights', 'B');
  expect(await app.colours('Point weights', 'A')).toEqual(uniform);

  const card = app.card('Point weighting');
  const level = app.slider('Level e on the histogram of squared residuals');
  await level.scrollIntoViewIfNeeded();
  await expect(card.getByRole('group', { name: /^Weights of the points at/ })).toHaveCount(3);
  await expect(card.locator('.js-plotly-plot')).toContainText(/Stage one.*Stage two/);
  await expect(card.locator('.update')).toContainText(/ρ = [01]\.\d{4}/);

  const box = (await level.boundingBox())!;
  await page.mouse.move(box.x + box.width / 2, box.y + 50);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width + 5, box.y + 50, { steps: 4 });
  await page.mouse.up();
  await expect(app.box('Level e')).toHaveValue('100');
  await expect(card).toContainText('200 easy and 0 hard');
  await expect(card).toContainText('Every point is easy');
  await expect(page).toHaveURL(/2\.e@[1-9]\d*=100/);
  await level.press('PageDown');
  await expect(app.box('Level e')).toHaveValue('10');

  await app.press('Enlarge log(N·ω) along each condition');
  const [header, ...rows] = (await app.download('CSV')).buffer.toString().trim().split(/\r?\n/);
  expect(header).toBe('condition,position,log weight,class');
  expect(rows).toHaveLength(3 * 32);
  expect(rows[0]).toMatch(/^at t = 0,.*,EL$/);
});

test('RBA is drawn in the same heatmap', async ({ app }) => {
  await app.open({ weighting: 'rba' });
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + RBA']);
  await app.changedFrom(await app.colours('Point weights', 'A'), 'Point weights', 'B');
});

test('GA-PINN lights up each phase, shows D’s outputs, and takes samples by click', async ({ app, page }) => {
  await app.open({ '2.method': 'ga-pinn', paused: 1 });
  const card = app.card('GA-PINN');
  await card.scrollIntoViewIfNeeded();
  for (const phase of ['D learns to tell', 'G learns to fit', 'G learns the equation']) {
    await app.press('Step');
    await expect(card.locator('[aria-current=step]')).toContainText(phase);
  }
  await expect(app.iteration).toHaveText('1');
  await expect(card.locator('.loss.lit')).toContainText(/PINN\d/);
  await card.locator('.landscape').scrollIntoViewIfNeeded();
  await expect(card.locator('.sample-pair')).toHaveCount(6);
  await expect(card.locator('.landscape canvas')).toBeVisible();

  await app.press('Slow motion');
  await app.press('Play');
  await expect(card.locator('[aria-current=step]')).not.toContainText('G learns the equation');
  await app.press('Pause');

  const field = app.field('Error', 'B');
  const corner = { position: { x: 2, y: 2 } };
  await field.click(corner);
  await expect(field.locator('.sample')).toHaveCount(7);
  await expect(page).toHaveURL(/labelPoints=/);
  await field.click(corner);
  await expect(field.locator('.sample')).toHaveCount(6);
});
