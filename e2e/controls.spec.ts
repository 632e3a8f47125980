/** A control either acts or is not offered. */
import { expect, test } from './playground';

const LABELLED = { '1.method': 'pinn+data', '2.method': undefined, paused: 1 };

test('every click on a field counts, however quick, and on the cut line too; J then gives way', async ({
  app,
  page,
}) => {
  await app.open({ ...LABELLED, labels: 2, labelPoints: '0.1,0.9;0.9,0.9' });
  const field = app.field('Prediction');
  const samples = field.locator('.sample');
  await expect(samples).toHaveCount(2);
  await field.evaluate((area) => {
    const { left, top, width, height } = area.getBoundingClientRect();
    for (const share of [0.2, 0.3, 0.7])
      area.dispatchEvent(
        new MouseEvent('click', { bubbles: true, clientX: left + share * width, clientY: top + height / 2 }),
      );
  });
  await expect(samples).toHaveCount(5);
  const { x, y, width, height } = (await field.boundingBox())!;
  await page.mouse.click(x + width / 2 + 2, y + 0.8 * height);
  await expect(samples).toHaveCount(6);

  await page.locator('summary', { hasText: 'Labelled samples' }).click();
  await expect(page.getByText('J = 6, placed by you')).toBeVisible();
  await expect(app.box('Labelled samples J')).toHaveCount(0);
  await app.press('Draw at random');
  await app.type('Labelled samples J', '50');
  await expect(samples).toHaveCount(50);
});

test('samples from a file have no J, and a click leaves them alone', async ({ app, page }) => {
  await app.open(LABELLED);
  await app.drop('measured.csv', 't,x,u\n0.1,0.5,-0.9\n0.2,-0.5,0.8\n0.7,0.1,-0.8\n');
  await app.press('Train');
  const samples = app.field('Error').locator('.sample');
  await expect(samples).toHaveCount(3);
  await page.locator('summary', { hasText: 'Labelled samples' }).click();
  await expect(page.getByText('J = 3, from')).toBeVisible();
  await expect(app.box('Labelled samples J')).toHaveCount(0);
  await expect(page.getByText('Click on a field')).toHaveCount(0);
  await app.field('Error').click({ position: { x: 1, y: 20 } });
  await expect(app.slider('t of the cut')).toHaveValue(/^[01]$/);
  await expect(app.alert).toHaveCount(0);
  await expect(samples).toHaveCount(3);
});

test('e names the term that it sets, which is one with weights, and idle choices are left out', async ({
  app,
  page,
}) => {
  await app.open({ weightedTerms: 'conditions', paused: 1 });
  await expect(
    page.locator('.control', { has: page.getByRole('textbox', { name: 'Level e', exact: true }) }),
  ).toContainText('at t = 0');
  await app.type('Level e', '0.5');
  await expect(page.locator('.update')).toContainText('e = 0.5');
  await page.locator('summary', { hasText: 'Point weights' }).click();
  await expect(app.box('Level e, at x = 1')).toHaveValue('0.01');
  await expect(app.box('Level e, equation')).toHaveCount(0);
  await expect(app.button('Labelled')).toHaveCount(0);

  const pde = 'domain x in [0, 1]\nunknown u\nequation u^3 + u = x';
  await app.open({ problem: undefined, pde, paused: 1 });
  for (const idle of ['Reference', 'Error', 'Condition', 'Each term', 'Total'])
    await expect(app.button(idle)).toHaveCount(0);
});

test("a constant's slider passes its own value, and an embed shows each run's", async ({ app }) => {
  await app.open({ problem: 'helmholtz', paused: 1, constants: 'k=7' });
  for (const value of ['5', '3']) {
    await app.slider('Constant k').press('ArrowLeft');
    await expect(app.box('Constant k')).toHaveValue(value);
  }
  await app.open({ problem: 'helmholtz', paused: 1, '2.constants': 'k=7', embed: 1, hide: 'settings,fields' });
  await expect(app.card('Equation').locator('.definitions .katex-html')).toHaveText(/k=5\s\(A\),\s?7\s\(B\)/);
});
