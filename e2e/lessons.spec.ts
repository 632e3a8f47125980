import { readFileSync } from 'node:fs';
import { expect, test } from './playground';

test('a lesson of the course sets up its steps, and leaves its experiment behind', async ({ app, page }) => {
  await page.goto('?view=lessons');
  await expect(page.locator('.course li')).toHaveCount(8);
  await page.getByRole('button', { name: 'Lesson 1' }).click();
  const guide = page.getByRole('complementary', { name: 'Lesson' });
  await expect(guide.locator('.display .katex')).toBeVisible();
  await expect(app.field('Residual')).toBeVisible();
  await expect(app.card('Scoreboard')).toHaveCount(0);
  await app.press('Next step');
  await expect(app.box('Points')).toHaveValue('200');
  await app.press('Try it');
  await expect(app.box('Points')).toHaveValue('4');
  await app.press('Show the answer');
  await expect(guide).toContainText('The loss ends lower');
  await expect(page).toHaveURL(/\?lesson=pinn&step=2#/);
  await app.press('Leave the lesson');
  await expect(app.card('Scoreboard')).toBeVisible();
  await expect(app.box('Points')).toHaveValue('4');
});

test("a lecturer's file opens, stays text, and survives a reload; a damaged one names the cause", async ({
  app,
  page,
}) => {
  const lesson = readFileSync('test/released/0.1.0/lesson.yaml', 'utf8');
  await page.goto('?view=lessons');
  await app.drop('mine.yaml', lesson.replace('width=6', 'width=-1'));
  await expect(app.alert).toContainText('mine.yaml: Step 1');
  await app.drop('mine.yaml', lesson);
  await app.finishedAt(1);
  await expect(page.getByRole('complementary')).toContainText('<img src=x onerror=alert(1)>');
  const before = await app.number('NRMSE');
  await app.press('Try it');
  await app.finishedAt(20);
  await expect.poll(() => app.number('NRMSE')).toBeLessThan(0.1 * before);

  await page.reload();
  await app.press('Next step');
  await app.press('Run');
  await expect(app.sweepStatus).toHaveText('4 of 4 runs, finished');
  await app.press('Finish');
  await expect(page.locator('.course li')).toHaveCount(8);
});
