import { expect, test } from './playground';

test('play, pause, step, slow motion and reset have keys', async ({ app, page }) => {
  await app.open({ paused: 1, steps: 5_000_000 });
  await page.keyboard.press('s');
  await expect(app.iteration).toHaveText('1');
  await page.keyboard.press('m');
  await page.keyboard.press('Space');
  await expect(app.status).toContainText('slow motion');
  await expect(app.iteration).not.toHaveText('1');
  await page.keyboard.press('m');
  await expect(app.status).toContainText('iterations/s');
  await page.keyboard.press('Space');
  await app.settled('paused');
  await page.keyboard.press('r');
  await expect(app.iteration).toHaveText('0');
  await app.settled('paused');
});

test('the timeline takes every view back, and play goes on past the budget', async ({ app }) => {
  await app.open({ paused: 1 });
  const error = await app.reading('NRMSE').textContent();
  await app.press('Play');
  await app.finishedAt(200);
  const [end, colours] = [await app.readings(), await app.colours('Prediction')];

  await app.slider('Timeline').press('Home');
  await expect(app.iteration).toHaveText('0');
  await expect(app.reading('NRMSE')).toHaveText(error!);
  await app.changedFrom(colours, 'Prediction');
  await app.slider('Timeline').press('ArrowRight');
  await expect(app.iteration).not.toHaveText('0');
  await app.press('Now');
  await expect.poll(app.readings).toEqual(end);

  await app.press('Play');
  await app.finishedAt(400);
});

test('a live change leaves a mark; any other restarts, says so and leaves the previous curves', async ({ app }) => {
  await app.open();
  await app.type('Rate', '0.003');
  await app.press('Play');
  await app.finishedAt(400);
  await expect.poll(async () => (await app.traces()).flatMap(({ text }) => text ?? [])).toContain('Rate → 0.003');

  await app.slider('Depth').press('ArrowRight');
  await expect(app.notice).toContainText('“Depth” needs a restart');
  await expect(app.box('Depth')).toHaveValue('3');
  await expect(app.box('Rate')).toHaveValue('3e-3');
  await expect.poll(app.traceNames).toContain('before the restart: loss');
});

test('a run with stages shows the optimiser of the time, and keeps its stages through a restart', async ({
  app,
  page,
}) => {
  await app.open({ '2.method': undefined, steps: 30, '1.optimizer@10': 'soap', '1.width@20': 12 });
  await expect(app.runNames()).toHaveText(['PINN, then SOAP, then width 12']);
  await app.slider('Timeline').press('Home');
  await expect(app.status).toContainText('Adam');
  await app.type('Seed', '3');
  await expect(page).toHaveURL(/seed=3.*width=8.*optimizer=adam.*optimizer@10=soap&1.width@20=12/);
  await app.finishedAt(30);
  await app.type('Width', '8');
  await expect(page).toHaveURL(/width=8.*optimizer@10=soap&runs/);
});

test('after a burst of changes, the runs are those of the last', async ({ app, page }) => {
  await app.open({ seed: 12, depth: 4 });
  const wanted = await app.readings();
  await app.open();
  for (let press = 0; press < 12; press++) {
    await app.slider('Seed').press('ArrowRight');
    if (press < 2) await app.slider('Depth').press('ArrowRight');
  }
  await expect(page).toHaveURL(/seed=12&depth=4/);
  await expect.poll(app.readings).toEqual(wanted);
});

test('a run that diverges says so', async ({ app }) => {
  await app.open({ optimizer: 'sgd', rate: 10 });
  await expect(app.page.getByRole('group', { name: 'Run A', exact: true })).toContainText('Diverged');
});

test('a restart just after Play goes on playing, however slow an iteration is', async ({ app }) => {
  await app.open({ paused: 1, points: 200_000, width: 32, steps: 5, '2.method': undefined });
  await app.press('Play');
  await app.type('Points', '50');
  await app.finishedAt(5);
});

test('raising the budget of one finished run and playing at once gives the other no more', async ({ app, page }) => {
  await app.open();
  await app.press('Run B');
  await page.getByText('Stopping', { exact: true }).click();
  await app.type('Iterations', '300');
  await app.button('Play').dispatchEvent('click');
  await app.finishedAt(300);
  await expect(page).toHaveURL(/2\.steps@200=300/);
  expect(page.url()).not.toContain('1.steps@');
});
