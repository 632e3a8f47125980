import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { checksumOfSamples } from '../src/formats/checksum';
import { readSamples } from '../src/formats/csv';
import { parseProblem } from '../src/problem/parse';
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

  await page.getByRole('columnheader').getByRole('button', { name: 'Median Loss', exact: true }).click();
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
  const figure = table('Fluctuation of the loss').getByRole('row', { name: 'Heat' }).getByRole('link').last();
  await figure.click();
  await expect(app.sweepStatus).toHaveText('0 of 10 runs, not running');
  await expect(rows(app).locator('th')).toHaveText(['pinn', 'dgm']);
  await expect(app.button('Fluctuation')).toHaveAttribute('aria-pressed', 'true');
  await page.goBack();
  await expect(figure).toBeInViewport();
  await table('Iterations · NRMSE').getByRole('link').first().click();
  await expect(app.box('Depth')).toHaveValue('8');
  await expect(app.field('Prediction')).toBeVisible();
});

const saves = (app: Playground) => app.page.getByRole('list', { name: 'Saved sweeps' }).getByRole('listitem');
const typeLink = (app: Playground, address: string) =>
  app.page.evaluate((link) => (location.hash = link), address.slice(1));

async function startWith(app: Playground, seeds: number, status: string) {
  await app.page.getByRole('textbox', { name: 'Seeds' }).fill(String(seeds));
  await app.press('Start');
  await expect(app.sweepStatus).toHaveText(status);
}

test('more seeds extend the sweep on show, whatever the playground holds, and fewer hide none', async ({
  app,
  page,
}) => {
  await page.goto(tinySweep('vary=optimizer=adam,soap&seeds=3', { problem: 'poisson', rate: undefined, steps: 20 }));
  await app.press('Run');
  await expect(app.sweepStatus).toHaveText('6 of 6 runs, finished');
  const runs = async () =>
    String((await app.download('CSV')).buffer)
      .trim()
      .split('\n');
  const before = await runs();

  const median = rows(app).last().locator('.median').first();
  const error = await median.innerText();
  await median.click();
  await app.finishedAt(20);
  await expect(app.reading('NRMSE', 'B')).toHaveText(error);
  await expect(app.notice).toContainText('median NRMSE');
  await app.press('Sweeps');
  await expect(page.getByRole('columnheader', { name: 'Median Loss' })).toBeVisible();
  await app.press('Seed 2 of optimizer soap');
  await expect(app.box('Seed')).toHaveValue('2');
  await app.choice('Problem').selectOption('helmholtz');
  await expect(app.card('Equation')).toContainText('Helmholtz');
  await page.reload();
  await app.press('Sweeps');
  await expect(app.sweepStatus).toHaveText('6 of 6 runs, finished');
  await startWith(app, 4, '8 of 8 runs, finished');
  expect(await runs()).toEqual(expect.arrayContaining(before));

  await startWith(app, 1, '2 of 2 runs, finished');
  await expect(app.card('Sweep')).toContainText('1 of the 4 seeds');
  await expect(saves(app)).toHaveText([/8 of 8 runs on CPU/]);
  await app.press('Open');
  await expect(app.sweepStatus).toHaveText('8 of 8 runs, finished');
  await app.press('Playground');
  await expect(app.card('Equation')).toContainText('Helmholtz');
});

test('sweeps are saved unstarted, told apart, named, brought back and reached by Back', async ({ app, page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (document.title = 'asked') === ''));
  await app.open();
  const readings = await app.readings();
  await typeLink(app, tinySweep('seeds=1', { width: 5, steps: 5 }));
  await expect(saves(app)).toHaveText([/width 5.*0 of 1 runs/]);
  await page.getByText('Fixed settings').click();
  await page.getByRole('textbox', { name: 'Width', exact: true }).fill('6');
  await startWith(app, 2, '2 of 2 runs, finished');
  await expect(page).toHaveTitle('asked');
  await expect(app.card('Saved sweeps')).toContainText('seven days');
  await expect(saves(app)).toHaveText([/width 6.*2 of 2 runs/, /width 5/]);
  await saves(app).first().getByRole('textbox').fill('Mine');
  await page.keyboard.press('Enter');
  await app.button('Delete Mine').dblclick();
  await expect(saves(app)).toHaveText([/width 5/]);
  await app.press('Undo');
  await expect(app.sweepStatus).toHaveText('2 of 2 runs, finished');
  await expect(app.button('Delete Mine')).toBeVisible();

  await saves(app).last().getByRole('button', { name: 'Open' }).click();
  await expect(app.sweepStatus).toHaveText('0 of 1 runs, not running');
  await page.reload();
  await expect(app.card('Sweep')).toContainText('width 5');
  await page.goBack();
  await expect(app.sweepStatus).toHaveText('2 of 2 runs, finished');
  await app.press('Playground');
  await expect.poll(app.readings).toEqual(readings);
});

test('a tab that deletes a sweep or asks for fewer seeds erases nothing of another', async ({ app, page, context }) => {
  const other = new Playground(await context.newPage());
  await page.goto(tinySweep('seeds=2', { steps: 5 }));
  await app.press('Run');
  await expect(saves(app)).toHaveText([/2 of 2 runs/]);
  await other.page.goto(tinySweep('seeds=1', { steps: 5 }));
  await expect(other.sweepStatus).toHaveText('1 of 1 runs, finished');
  await expect(saves(other)).toHaveText([/2 of 2 runs/]);
  await other.press('Delete Burgers by seed');
  await expect(saves(other)).toHaveCount(0);
  await startWith(app, 3, '3 of 3 runs, finished');
  await expect(saves(app)).toHaveText([/3 of 3 runs/]);
});

test('a link asks for the data that it could not hold, and takes no others', async ({ app, page }) => {
  const csv = (scale: number) => `t,x,u\n${[0.1, 0.2, 0.3].map((x) => `0.5,${x},${scale * x}`).join('\n')}`;
  const { read } = readSamples(csv(1), parseProblem(readFileSync('src/problem/builtin/burgers.pde', 'utf8')));
  const data = `data.file=big.csv&data.checksum=${checksumOfSamples(read)}`;
  await page.goto(tinySweep(`seeds=1&${data}`, { method: 'pinn+data', steps: 5 }));
  await expect(app.card('Burgers by seed')).toContainText('needs big.csv');
  await expect(app.button('Run')).toHaveCount(0);
  await app.drop('big.csv', csv(2));
  await expect(app.alert).toContainText('other numbers');
  await app.drop('big.csv', csv(1).replace('t,x,u', 't,x,speed'));
  await page.getByLabel('Column for u').selectOption('speed');
  await app.press('Run');
  await expect(app.sweepStatus).toHaveText('1 of 1 runs, finished');
  expect(JSON.parse(String((await app.download('JSON')).buffer)).sweep.data.values).toEqual([[0.1, 0.2, 0.3]]);
});

test("a lesson's sweep neither ends the user's nor outlasts its step", async ({ app, page }) => {
  await page.goto(tinySweep('seeds=1', { steps: 5000000 }));
  await app.press('Run');
  await app.press('Lessons');
  await page.getByRole('button', { name: 'Lesson 5' }).click();
  await expect(app.sweepStatus).toContainText('of 12 runs');
  await app.press('Sweeps');
  await expect(app.sweepStatus).toContainText(/0 of 1 runs, about/);
  await expect(saves(app)).toHaveText([/Burgers.*running/]);
  await app.press('Cancel');
  await expect.poll(() => app.worker('trial')).toBeUndefined();
});

test('a save of 0.1.0 that names fewer seeds than it has shows them all, and takes more', async ({ app, page }) => {
  const databases = JSON.parse(readFileSync('test/released/0.1.0/storage.json', 'utf8'));
  const { entries } = databases.find(({ store }: { store: string }) => store === 'sweeps');
  entries[0][1].file = entries[0][1].file.replace('"seeds":2', '"seeds":1');
  expect(JSON.parse(entries[0][1].file).sweep.seeds).toBe(1);
  await page.goto('?view=sweeps');
  await expect(app.button('Start')).toBeVisible();
  await page.evaluate(async (stored: [string, unknown][]) => {
    const opening = indexedDB.open('pinn-playground sweeps');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const table = opening.result.transaction('sweeps', 'readwrite').objectStore('sweeps');
    for (const [key, value] of stored) table.put(value, key);
    await new Promise((resolve) => (table.transaction.oncomplete = resolve));
  }, entries);
  await page.reload();
  await app.press('Open');
  await expect(app.sweepStatus).toHaveText('4 of 4 runs, finished');
  await startWith(app, 3, '6 of 6 runs, finished');
  await expect(saves(app)).toHaveText([/6 of 6 runs/]);
});

test('after a reload, a long run of a sweep goes on from its checkpoint', async ({ app, page }) => {
  await page.goto(tinySweep('seeds=1', { steps: 5_000_000, seconds: 100_000 }));
  await app.press('Run');
  const share = () => page.getByRole('progressbar').evaluate((bar: HTMLProgressElement) => bar.value);
  await expect.poll(share).toBeGreaterThan(0);
  // Hours pass, in part during training.
  await (
    await app.worker('trial')
  ).evaluate(() => {
    const now = performance.now.bind(performance);
    let calls = 0;
    performance.now = () => now() + 1e6 * Math.min(90, ++calls);
  });
  await expect.poll(share).toBeGreaterThan(0.04);
  await page.reload();
  await expect.poll(share).toBeGreaterThan(0);
  expect(await share()).toBeGreaterThan(0.02);
});
