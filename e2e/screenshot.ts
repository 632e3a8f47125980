/** Makes the README's picture from the run that the page opens with: ONLY=screenshot npx playwright test */
import { expect, test } from './playground';

test.use({ deviceScaleFactor: 1.5, colorScheme: 'light' });

test('docs/screenshot.png', async ({ app, page }) => {
  test.setTimeout(600_000);
  await page.goto('');
  const progress = () =>
    app.slider('Timeline').evaluate(({ value, max }: HTMLInputElement) => Number(value) / Number(max));
  await expect(app.status).toContainText('iterations/s');
  await expect.poll(progress, { timeout: 500_000, intervals: [100] }).toBeGreaterThan(0.8);
  await page.screenshot({ path: 'docs/screenshot.png' });
});
