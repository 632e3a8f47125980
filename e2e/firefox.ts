/** The CPU path in an installed Firefox, over WebDriver BiDi: ONLY=firefox npx playwright test */
import { expect, test, tinySweep } from './playground';

test.use({
  browserName: 'firefox',
  channel: 'moz-firefox',
  launchOptions: { executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr' },
});

test('learns on the CPU, draws its curves, and survives a reload', async ({ app, page }) => {
  await app.seeItLearn({ engine: 'auto', '2.method': 'ga-pinn+pw' });
  await expect(app.status).toContainText('Adam on CPU');
  await expect(page.locator('.curves .scatterlayer path').first()).toBeVisible();
  await expect(async () => {
    await page.reload();
    await expect(app.notice).toContainText('Restored at iteration 200', { timeout: 5000 });
  }).toPass();
});

test('solves an edited problem with Gauss–Newton', async ({ app }) => {
  await app.open({ paused: 1 });
  await app.press('Edit equation');
  await app.choice('Start from').selectOption('clamped-beam');
  await app.press('Train');
  await expect(app.card('Equation')).toContainText('Clamped beam');
  await expect.poll(() => app.number('NRMSE')).toBeLessThan(1e-3);
});

test('runs a sweep', async ({ app, page }) => {
  await page.goto(tinySweep('vary=optimizer=adam,soap&seeds=2'));
  await app.press('Run');
  await expect(app.sweepStatus).toHaveText('4 of 4 runs, finished');
});
