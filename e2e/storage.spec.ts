import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { expect, Playground, test, tiny } from './playground';

test('the link reproduces the experiment, with its changes in mid-run', async ({ app, page, context }) => {
  await app.open({ seed: 3 });
  await app.type('Rate', '0.002');
  await app.press('Play');
  await app.finishedAt(400);
  await app.press('Share');
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();

  const other = new Playground(await context.newPage());
  await other.page.goto(link);
  await other.finishedAt(400);
  await expect.poll(other.readings).toEqual(await app.readings());
});

test('the embed mode hides the chosen parts', async ({ app, page }) => {
  await app.open();
  await app.press('Share');
  await page.getByRole('checkbox', { name: 'Curves' }).uncheck();
  await page.goto(await page.getByRole('textbox', { name: 'Embed link' }).inputValue());
  await app.finishedAt(200);
  await expect(app.field('Prediction')).toBeVisible();
  for (const hidden of [app.card('Curves'), app.box('Width'), app.button('Share')]) await expect(hidden).toHaveCount(0);

  await app.open({ embed: 1, hide: 'seed,problem' });
  await expect(app.box('Width')).toBeVisible();
  await expect(app.box('Seed')).toHaveCount(0);
});

test('runs survive a reload, and go on as if nothing had happened', async ({ app, page }) => {
  await app.open({ steps: 400 });
  const straight = await app.readings();
  await app.open();
  await expect(async () => {
    await app.press('Runs');
    try {
      await expect(page.getByRole('listitem').filter({ hasText: 'at iteration 200' })).toHaveCount(1, {
        timeout: 1000,
      });
    } finally {
      await app.press('Close');
    }
  }).toPass();
  await page.reload();
  await expect(app.notice).toContainText('Restored at iteration 200');
  await app.press('Play');
  await app.finishedAt(400);
  await expect.poll(app.readings).toEqual(straight);
});

test('saved runs can be resumed and deleted', async ({ app, page }) => {
  await app.open();
  const readings = await app.readings();
  await app.press('Runs');
  await app.press('Save these runs');
  const entry = page.getByRole('listitem').filter({ hasText: 'Saved by you' });
  await expect(entry).toContainText('Burgers: PINN · PINN + PW');

  await app.open({ problem: 'poisson', paused: 1 });
  await app.press('Runs');
  await entry.getByRole('button', { name: 'Resume' }).click();
  await expect(app.card('Equation')).toContainText('Burgers');
  await expect.poll(app.readings).toEqual(readings);
  await app.press('Runs');
  await entry.getByRole('button', { name: 'Delete' }).click();
  await expect(entry).toHaveCount(0);
});

test('a run goes to the command line and back as a file', async ({ app, page }, info) => {
  await app.open();
  await app.press('Runs');
  const [exported, continued] = [info.outputPath('exported.json'), info.outputPath('continued.json')];
  writeFileSync(exported, (await app.download('Export run B')).buffer);
  const command = ['dist/node/cli.js', 'run', exported, '--steps', '300', '--out', continued, '--json'];
  const { nrmse } = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe' }));

  await page.getByLabel('Import run files').setInputFiles([exported, continued]);
  await expect(app.notice).toContainText('Restored at iteration 300');
  await expect(app.reading('NRMSE', 'B')).toHaveText(/\d/);
  expect((await app.number('NRMSE', 'B')) / nrmse).toBeCloseTo(1, 1);
});

test('a damaged file or link names the cause and leaves the work alone', async ({ app, page }) => {
  await app.open();
  await expect(page).toHaveURL(/runs=2$/);
  const [readings, address] = [await app.readings(), page.url()];
  await app.press('Runs');
  const file = await app.download('Export run A');
  await page.getByLabel('Import run files').setInputFiles({ ...file, buffer: file.buffer.subarray(0, 900) });
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(`${file.name}: The run file is cut short`);
  await app.press('Close');

  await page.goto(`#${tiny({ width: -4 })}`);
  await expect(app.alert).toContainText('"width" must be');
  await page.goto(address.slice(0, -20));
  await expect(app.alert).toContainText('cut short');
  await expect(page).toHaveURL(address);
  expect(await app.readings()).toEqual(readings);

  await page.goto('?paused&problem=navier');
  await expect(app.alert).toContainText('"problem" must be one of');
  await expect(app.field('Prediction')).toBeVisible();
});

test('a link with huge settings opens paused', async ({ app, page }) => {
  await page.goto(`?${tiny({ points: 200_000, depth: 4, width: 50, '2.method': undefined })}`);
  await expect(app.notice).toContainText('opens paused');
  await app.settled('paused');
  await expect(app.iteration).toHaveText('0');
});
