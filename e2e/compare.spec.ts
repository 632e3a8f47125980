import { expect, test } from './playground';

test('one click sets up a comparison, whose runs start alike and advance in step', async ({ app }) => {
  await app.open({ paused: 1, steps: 60 });
  await app.press('All six methods');
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + data', 'PINN + PW', 'GA-PINN', 'GA-PINN + PW', 'DGM']);
  await expect(app.button('Add a run')).toBeDisabled();
  await expect(app.reading('NRMSE', 'F')).toHaveText(/\d/);
  expect(await app.number('NRMSE', 'F')).toBe(await app.number('NRMSE', 'A'));

  await app.press('Play');
  await app.finishedAt(60);
  const scoreboard = app.card('Scoreboard');
  await expect(scoreboard).toContainText('One seed is an anecdote');
  await expect(scoreboard.locator('tbody td:nth-of-type(4)')).toHaveText(Array(6).fill('60'));

  await app.press('GA-PINN against PINN');
  await expect(app.runNames()).toContainText(['PINN', 'GA-PINN']);
  await app.press('PW against plain');
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + PW']);
});

test('a run can differ in any setting, and is named by it', async ({ app, page }) => {
  await app.open({ '2.method': undefined });
  await app.press('Add a run');
  await expect(app.runNames()).toHaveCount(2);
  await expect(page.getByRole('button', { name: 'Run B', exact: true })).toHaveAttribute('aria-pressed', 'true');
  await app.type('Width', '12');
  await expect(app.runNames()).toHaveText(['width 8', 'width 12']);
  await app.press('Remove run A');
  await expect(app.runNames()).toHaveText(['PINN']);
  await expect(app.box('Width')).toHaveValue('12');
});

test('the scoreboard gives the iterations and seconds to the stop level', async ({ app }) => {
  await app.open({ stopLoss: 0.3, steps: 5000 });
  const cells = app.card('Scoreboard').locator('tbody tr').first().locator('td');
  await expect(cells).toHaveText([/\d/, /\d/, /\d/, /^\d+$/, /\d/, /^\d+$/, /^\d+\.\d$/, /./]);
  expect(await app.number('Loss')).toBeLessThanOrEqual(0.3);
  await expect(cells.nth(5)).toHaveText((await cells.nth(3).textContent())!);
});

test('a refused combination or value shows its reason and leaves the runs alone', async ({ app }) => {
  await app.open({ '2.method': 'ga-pinn' });
  const before = await app.readings();
  await app.press('Gauss–Newton');
  await expect(app.alert).toContainText('Gauss–Newton');
  await app.type('Width', 'many');
  await expect(app.alert).toContainText('"width" must be');
  await expect(app.box('Width')).toHaveValue('8');
  await expect(app.status).toContainText('Adam');
  expect(await app.readings()).toEqual(before);
});

test('every optimiser and preset is on offer, and Adam is one click away', async ({ app }) => {
  await app.open({ paused: 1, '2.method': undefined });
  for (const optimizer of ['SOAP', 'SGD', 'Gauss–Newton', 'Adam']) {
    await app.press(optimizer);
    await expect(app.status).toContainText(`${optimizer} on CPU paused`);
  }
  for (const preset of ['Paper', 'Accurate', 'Quick']) {
    await app.press(preset);
    await expect(app.page).toHaveURL(new RegExp(`preset=${preset.toLowerCase()}`));
  }
  await expect(app.alert).toHaveCount(0);
});
