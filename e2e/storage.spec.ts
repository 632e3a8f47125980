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

  await app.open({ embed: 1, paused: 1, hide: 'seed,problem' });
  await expect(page).toHaveURL(/\?embed&paused&hide=seed,problem#/);
  await expect(app.box('Width')).toBeVisible();
  await expect(app.box('Seed')).toHaveCount(0);
});

test('runs survive a reload, and go on as if nothing had happened', async ({ app, page }) => {
  await app.open({ steps: 400 });
  const straight = await app.readings();
  await app.open();
  await app.savedAt(200);
  await page.reload();
  await expect(app.notice).toContainText('Restored at iteration 200');
  await app.press('Play');
  await app.finishedAt(400);
  await expect.poll(app.readings).toEqual(straight);
});

test('saved runs can be named, resumed, deleted and brought back', async ({ app, page }) => {
  await app.open();
  const readings = await app.readings();
  await app.press('Runs');
  await page.getByLabel('Name of the save').fill('Monday <b>');
  await app.button('Save these runs').dblclick();
  const entry = page.getByRole('listitem').filter({ hasText: 'Saved by you' });
  await expect(entry).toContainText('Burgers: PINN · PINN + PW. Adam, 2×8, 200 points, seed 0');

  await app.open({ problem: 'poisson', paused: 1 });
  await app.press('Runs');
  await entry.getByRole('button', { name: 'Resume' }).click();
  await expect(app.card('Equation')).toContainText('Burgers');
  await expect.poll(app.readings).toEqual(readings);
  await app.press('Runs');
  const all = page.getByRole('list', { name: 'Saved runs' }).getByRole('listitem');
  await expect(all).toHaveCount(4);
  await app.button('Delete Monday <b>').dblclick({ delay: 150 });
  await expect(entry).toHaveCount(0);
  await expect(all).toHaveCount(3);
  await app.press('Delete Poisson');
  await expect(all).toHaveCount(2);
  await app.press('Undo');
  await app.press('Undo');
  await expect(all).toHaveCount(4);
  await page.getByLabel('Name of Poisson').fill('Tuesday');
  await page.keyboard.press('Enter');
  await expect(entry).toHaveCount(2);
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
  await expect(app.field('Prediction')).toHaveCount(0);
  await expect(page).toHaveURL(/problem=navier/);
  await app.press('Start with Burgers');
  await expect(app.field('Prediction')).toBeVisible();
});

test('a link with huge settings opens paused, or asks before it takes the memory', async ({ app, page }) => {
  await page.goto('?depth=16&width=512&optimizer=soap&points=8');
  await expect(app.alert).toContainText('GiB of memory');
  await expect(app.button('Open them anyway')).toBeVisible();
  await expect(page).toHaveURL(/width=512/);
  await page.goto(`?${tiny({ points: 200_000, depth: 4, width: 50, '2.method': undefined })}`);
  await expect(app.notice).toContainText('opens paused');
  await app.settled('paused');
  await expect(app.iteration).toHaveText('0');
});

const COFFEE =
  'title Coffee\ndomain t in [0, 600]\nunknown T\nfind k = 1\nequation T_t = -k*(T - 21)\nat t = 0: T = 90';
/** Its `exact` line is off, so labels that were drawn from it would give another k. */
const GUESSED = `${COFFEE}\nexact T = 21 + 69*exp(-0.005*t)\nexact k = 0.005`;
const cooling = (rows: number) =>
  `t,T\n${Array.from({ length: rows }, (_, n) => (600 * (n + 1)) / rows)
    .map((t) => `${t},${21 + 69 * Math.exp(-0.0042 * t)}`)
    .join('\n')}`;

async function trainCoffee(app: Playground, text: string, rows: number) {
  await app.open({ paused: 1 });
  // The second drop comes while the editor is still on its way.
  let release = () => {};
  const dropped = new Promise<void>((resolve) => (release = resolve));
  await app.page.route('**/Editor-*.js', (route) => dropped.then(() => route.continue()));
  await app.drop('coffee.pde', text);
  await app.drop('cooling.csv', cooling(rows));
  release();
  await expect(app.card('Preview')).toContainText('Coffee');
  await expect(app.card('Your data')).toContainText('cooling.csv');
  await app.press('Train');
  await expect(app.card('Equation')).toContainText('Coffee');
}

const findsK = (app: Playground) => expect.poll(() => app.number('k')).toBeCloseTo(0.0042, 4);

test('a link holds a few samples and the engine, and trains on them', async ({ app, page, context }) => {
  await trainCoffee(app, GUESSED, 12);
  await app.choice('Engine').selectOption('auto');
  await expect(page.getByTestId('engine')).toContainText('WebGPU');
  await app.press('Share');
  await expect(page.getByRole('dialog')).toContainText('It holds your data too');
  const link = await page.getByRole('textbox', { name: 'Link', exact: true }).inputValue();
  expect(link).toContain('engine=cpu');
  await page.close();
  const other = new Playground(await context.newPage());
  await other.page.goto(link);
  await findsK(other);
});

test('an experiment with much data is stored at once, and its link trains nothing without the file', async ({
  app,
  page,
  context,
}) => {
  await trainCoffee(app, GUESSED, 400);
  await app.press('Pause');
  await app.settled('paused');
  await app.type('Seed', '7');
  await expect(page).toHaveURL(/seed=7/);
  await app.savedAt(0);
  await page.reload();
  await expect(app.notice).toContainText('Restored at iteration 0');
  await expect(app.box('Seed')).toHaveValue('7');
  await expect(app.button('400 samples')).toBeVisible();

  const other = new Playground(await context.newPage());
  await other.page.goto(page.url());
  await expect(other.card('Coffee')).toContainText('needs cooling.csv as its labelled samples');
  await other.page.reload();
  await expect(other.button('Add the file')).toBeVisible();
  await expect(other.field('Prediction')).toHaveCount(0);
});

test('a run that is imported at the iteration on show survives a reload', async ({ app, page }) => {
  await app.open({ '2.method': undefined, seed: 5 });
  const readings = await app.readings();
  await app.press('Runs');
  const file = await app.download('Export run A');
  await app.open({ '2.method': undefined });
  await app.drop(file.name, String(file.buffer));
  await expect(page).toHaveURL(/seed=5/);
  await app.press('Runs');
  await expect(page.getByRole('listitem').filter({ hasText: 'seed 5' })).toHaveCount(2);
  await page.reload();
  await expect(app.notice).toContainText('Restored at iteration 200');
  await expect.poll(app.readings).toEqual(readings);
});

test('a restart saves the outgoing runs, and removing a run can be undone', async ({ app, page }) => {
  await app.open({ '3.method': 'dgm', steps: 5_000_000, paused: 1 });
  await app.press('Play');
  await expect.poll(app.iterationNow).toBeGreaterThan(100);
  const reached = await app.iterationNow();
  await app.button('Remove run A').dblclick({ delay: 150 });
  await expect(app.runNames()).toHaveText(['PINN + PW', 'DGM']);
  await app.press('Undo');
  await expect(app.runNames()).toHaveText(['PINN', 'PINN + PW', 'DGM']);
  const restored = await app.iterationNow();
  expect(restored).toBeGreaterThanOrEqual(reached);
  await app.press('Reset');
  await expect(app.iteration).toHaveText('0');
  await page.goBack();
  await expect.poll(app.iterationNow).toBe(restored);
});

test("a duplicate of a tab cannot write over the first one's save", async ({ app, page, context }) => {
  await app.open();
  await app.savedAt(200);
  const twin = new Playground(await context.newPage());
  await twin.page.goto('bench.html');
  await twin.page.evaluate(
    ([state, url]) => history.replaceState(state, '', url),
    [await page.evaluate(() => history.state), page.url()],
  );
  await twin.page.reload();
  await expect(twin.notice).toContainText('Restored at iteration 200');
  await twin.press('Play');
  await twin.finishedAt(400);
  await twin.savedAt(400);
  await app.press('Step');
  await app.savedAt(201);
  for (const [tab, iteration] of [
    [twin, 400],
    [app, 201],
  ] as const) {
    await tab.page.reload();
    await expect(tab.notice).toContainText(`Restored at iteration ${iteration}`);
  }
});

test('looking back, an export is of the iteration on show, with the loss on its card', async ({ app }, info) => {
  await app.open({ problem: 'poisson', rate: 0.1 });
  await app.slider('Timeline').press('Home');
  for (let press = 0; press < 3; press++) await app.slider('Timeline').press('ArrowRight');
  const iteration = await app.iterationNow();
  await app.press('Runs');
  const path = info.outputPath('past.json');
  writeFileSync(path, (await app.download('Export run B')).buffer);
  const command = ['dist/node/cli.js', 'run', path, '--steps', String(iteration), '--json'];
  const result = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8', stdio: 'pipe' }));
  expect([result.iterations, iteration < 200]).toEqual([iteration, true]);
  await expect.poll(() => app.number('Loss', 'B')).toBe(Number(result.loss.toPrecision(3)));
});

for (const granted of [false, true]) {
  test(`the list says that the browser has ${granted ? '' : 'not '}promised to keep the saves`, async ({
    app,
    page,
  }) => {
    await page.addInitScript((answer) => {
      let persisted = false;
      Object.assign(navigator.storage, { persist: async () => (persisted = answer), persisted: async () => persisted });
    }, granted);
    await app.open({ paused: 1 });
    await app.press('Runs');
    await app.press('Save these runs');
    await expect(app.notice).toContainText('Saved');
    await expect(page.getByRole('dialog')).toContainText(granted ? 'has promised' : 'seven days');
  });
}
