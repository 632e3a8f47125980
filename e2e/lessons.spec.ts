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
  await expect(page).toHaveURL(/\?lesson=pinn&step=2&tried#/);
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

const OWN = `format: pinn-playground lesson
version: 1
title: Mine
steps:
  - title: Layers
    text: One
    experiment: runs=1&depth=1&points=30&steps=2
    layers: [residual]
    try: steps=3
  - title: Constants
    text: Two
    experiment: runs=1&depth=1&points=30&steps=4
    controls: [constants]
    try: steps=5
    answer: 42
  - title: Sweep
    text: Three
    experiment: depth=1&points=30&steps=6&seeds=2
    controls: [width]
`;

test('Back, reload and leaving keep the place in a lesson, whose controls act', async ({ app, page }) => {
  await page.goto('?view=lessons');
  await app.drop('mine.yaml', OWN);
  await app.finishedAt(2);
  await expect(app.field('Prediction')).toHaveCount(0);
  await app.press('Next step');
  await app.finishedAt(4);
  await expect(app.field('Prediction')).toBeVisible();
  await app.press('Try it');
  await app.finishedAt(5);
  await app.type('Constant nu', '0.5');
  await expect(page).toHaveURL(/nu=0.5/);
  await page.reload();
  await app.finishedAt(5);
  await expect(app.box('Constant nu')).toHaveValue('0.5');
  await app.press('Show the answer');
  await expect(page.getByRole('complementary')).toContainText('42');
  await page.evaluate(() => history.go(-3));
  await app.finishedAt(2);
  await page.goForward();
  await app.finishedAt(4);

  await page.goto('?view=lessons');
  await app.press('Delete Mine');
  await app.press('Undo');
  await expect(app.card('Your own')).toContainText('go on at step 2 of 3');
  await app.press('Open');
  await app.press('Next step');
  await app.type('Width', '3');
  await expect(app.sweepStatus).toHaveText('2 of 2 runs, finished');
  await page.reload();
  await expect(app.card('Sweep')).toContainText('width 3');
  await app.press('Leave the lesson');
  await expect(page.getByRole('list', { name: 'Saved sweeps' })).toContainText('width 3');
});

test('on a phone, Try it leaves both its button and the figures in view', async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto('?lesson=pinn&paused');
  await app.press('Try it');
  await expect(app.button('Undo')).toBeInViewport();
  await expect(app.field('Prediction')).toBeInViewport({ ratio: 0.9 });
  const [guide, field] = await Promise.all(
    [page.getByRole('complementary'), app.field('Prediction')].map((each) => each.boundingBox()),
  );
  expect(field!.y).toBeGreaterThan(guide!.y + guide!.height);
});
