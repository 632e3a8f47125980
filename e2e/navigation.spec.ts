import { expect, test } from './playground';

test('Back and Forward go through the views and the experiments, each as it was left', async ({ app, page }) => {
  await app.open();
  const readings = await app.readings();
  await app.press('Residual');
  await app.press('Results');
  await app.press('Lessons');
  await app.press('Playground');
  await app.choice('Problem').selectOption('poisson');
  await expect(app.card('Equation')).toContainText('Poisson');

  await page.goBack();
  await expect(app.notice).toContainText('Restored at iteration 200');
  await expect.poll(app.readings).toEqual(readings);
  for (const place of ['Lessons', 'Results', 'Playground']) {
    await page.goBack();
    await expect(app.button(place)).toHaveAttribute('aria-current', 'page');
  }
  await page.reload();
  await expect(app.field('Residual')).toBeVisible();
  await expect.poll(app.readings).toEqual(readings);
  await page.evaluate(() => history.go(4));
  await expect(app.card('Equation')).toContainText('Poisson');
});

test("the benchmark's link leads back to the runs", async ({ app, page }) => {
  await app.open({ problem: 'poisson' });
  await app.savedAt(200);
  await page.getByRole('link', { name: 'Benchmark' }).click();
  await page.getByRole('link', { name: 'PINN Playground' }).click();
  await expect(app.card('Equation')).toContainText('Poisson');
  await app.finishedAt(200);
});

test('a notice goes once its cause has passed', async ({ app, page }) => {
  await app.open();
  await app.type('Rate', 'fast');
  await expect(app.alert).toContainText('"rate" must be');
  await app.type('Rate', '0.002');
  await expect(app.alert).toHaveCount(0);
  await app.drop('broken.json', '{');
  await expect(app.alert).toContainText('broken.json');
  await app.press('Results');
  await expect(app.alert).toHaveCount(0);
  await page.goBack();
  await page.reload();
  await expect(app.notice).toContainText('Press play');
  await app.press('Play');
  expect(await app.notice.count()).toBe(0);
});
