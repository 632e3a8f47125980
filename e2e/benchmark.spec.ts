import { expect, test } from './playground';

test('the benchmark page times a size of your own, agrees with its peers, and copies the result', async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('bench.html');
  await page.getByLabel('Sizes').fill('2,x,50');
  await app.press('Measure');
  await expect(app.notice).toContainText('"width" must be');

  await page.getByLabel('Sizes').fill('2, 6, 50');
  await app.press('Measure');
  await app.press('Copy the results');
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text).toContain('2×6, 50 points');
  expect(text).toMatch(/Our CPU engine.*\| [\d.]+ \| 1× /);
  expect(text).toMatch(/jax-js.*\| [\d.]+ \| [\d.,]+× /);
  expect(text).not.toContain('DISAGREES');
});
