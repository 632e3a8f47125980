import { execFileSync } from 'node:child_process';
import { crash, expect, Playground, test, tinySweep } from './playground';

const rows = (app: Playground) => app.page.locator('.sweep-table tbody tr');

test('a sweep is set up, compared, sorted and exported, and a cell opens with the same numbers', async ({
  app,
  page,
}) => {
  await app.open({ paused: 1 });
  await app.press('Sweeps');
  await app.choice('And vary').selectOption('rate');
  await page.getByRole('textbox', { name: 'over these' }).fill('1e-2..1e-5:2');
  await page.getByRole('textbox', { name: 'Seeds' }).fill('3');
  await app.press('Start');
  await expect(app.sweepStatus).toHaveText('12 of 12 runs, finished');
  await expect(page.locator('.heatmap td button')).toHaveText(Array(4).fill(/\d/));
  await expect(page.locator('.bands .line')).toHaveCount(8);
  await expect(rows(app).nth(2)).toContainText(
    /pinn\+pw, rate 0.01(better|worse|no clear difference)[\d.]+× \(.* to .*\)/,
  );

  await page.getByRole('columnheader').getByRole('button', { name: 'Loss', exact: true }).click();
  await expect(rows(app).locator('th')).toHaveText([/0\.01$/, /0\.01$/, /0\.00001$/, /0\.00001$/]);

  const [header, ...lines] = String((await app.download('CSV')).buffer)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const line = lines.find(
    (cells) => cells[0] === 'pinn+pw' && cells[1] === '0.01' && cells[header.indexOf('seed')] === '2',
  )!;
  expect(lines).toHaveLength(12);
  await app.press('Seed 2 of pinn+pw, rate 0.01');
  await app.finishedAt(200);
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + PW']);
  await expect.poll(() => app.number('NRMSE', 'B')).toBe(Number(Number(line[header.indexOf('nrmse')]).toPrecision(3)));
});

test('a link waits to be run; the sweep then pauses, survives a reload and a crash, and is cancelled', async ({
  app,
  page,
}) => {
  await page.goto(tinySweep('vary=steps=10,5000000&seeds=1'));
  await expect(app.sweepStatus).toHaveText('0 of 2 runs, not running');
  await app.press('Run');
  await expect(app.sweepStatus).toContainText(/1 of 2 runs, about .* left/);
  await app.press('Pause');
  await expect(app.sweepStatus).toContainText('paused');
  await app.press('Go on');
  const first = await rows(app).first().innerText();

  await page.reload();
  await expect(app.sweepStatus).toContainText(/1 of 2 runs, about/);
  expect(await rows(app).first().innerText()).toBe(first);
  await crash(await app.worker('trial'));
  await expect(app.alert).toContainText('finished runs are kept');
  await app.press('Go on');
  await app.press('Cancel');
  await expect(app.sweepStatus).toHaveText('1 of 2 runs, not running');
  await expect.poll(() => app.worker('trial')).toBeUndefined();

  await app.press('Delete Burgers by steps');
  await expect(app.card('Sweep')).toHaveCount(0);
});

test("the command line's shards merge in the page", async ({ app, page }, info) => {
  const flags =
    'poisson --vary rate=0.001,10 --optimizer sgd --no-scaling --depth 1 --points 20 --steps 60 --seeds 2'.split(' ');
  const files = [1, 2].map((shard) => {
    const path = info.outputPath(`${shard}.json`);
    execFileSync(process.execPath, ['dist/node/cli.js', 'sweep', ...flags, '--shard', `${shard}/3`, '--out', path], {
      stdio: 'pipe',
    });
    return path;
  });
  await page.goto('?view=sweeps');
  await page.getByLabel('Open sweep files').setInputFiles(files);
  await expect(app.sweepStatus).toHaveText('3 of 4 runs, not running');
  await app.press('Go on');
  await expect(rows(app).last()).toContainText(/worse.*2 diverged/);
});

test('a figure of the results sets up its runs', async ({ app, page }) => {
  await page.goto('?view=results');
  const table = (name: string) => page.getByRole('group', { name, exact: true });
  await table('NRMSE at the stop').getByRole('row', { name: 'Heat' }).getByRole('link').last().click();
  await expect(app.sweepStatus).toHaveText('0 of 10 runs, not running');
  await expect(rows(app).locator('th')).toHaveText(['pinn', 'dgm']);
  await page.goBack();
  await table('Iterations · NRMSE').getByRole('link').first().click();
  await expect(app.box('Depth')).toHaveValue('8');
  await expect(app.field('Prediction')).toBeVisible();
});
