import { unzipSync } from 'fflate';
import { checksumOfSamples } from '../src/formats/checksum';
import { expect, Playground, test, tiny } from './playground';

const DECAY =
  'title Decay <b>\ndomain t in [0, 1]\nunknown u\nlet a = 1\nfind k = 1\nequation u_t = −k*u\nat t = 0: u = a';
const SAMPLES = `\ufeffMeasured\r\nU;T\r\n\r\n${[0.25, 0.5, 1].map((t) => `${3 * Math.exp(-2 * t)};${t}\r\n`.replaceAll('.', ',')).join('')}`;

const text = (app: Playground) => app.page.getByRole('textbox', { name: 'Problem text' });

test('an error is shown at its place, the text is never lost, and the runs stay', async ({ app, page }) => {
  await app.open();
  const readings = await app.readings();
  await app.press('Edit equation');
  await expect(text(app)).toContainText('reference cole-hopf');
  await text(app).fill('domain x in [0, 1]\nunknown u\nequation u_xx = 2x');
  await expect(app.alert).toContainText('Line 3, column 18: An operator is missing. For a product write 2*x');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('x');
  await expect(app.button('Train')).toBeDisabled();
  await app.press('Close');
  expect(await app.readings()).toEqual(readings);

  await page.reload();
  await app.press('Edit equation');
  await expect(text(app)).toContainText('u_xx = 2x');
  await app.choice('Start from').selectOption('struck-string');
  await expect(app.card('Preview')).toContainText('Struck string');
  await expect(app.choice('Start from').locator('optgroup[label="Your texts"] option')).toHaveText([
    /Untitled problem/,
  ]);
  await text(app).fill(
    (await text(app).innerText()).replace(', u_t = pi*sin(3*pi*x)', '').replace('u_tt = u_xx', 'u_tt = 2*u_xx'),
  );
  await expect(page.getByRole('list', { name: 'Warnings' }).getByRole('listitem')).toHaveText([
    /misses the equation by \d/,
    /initial velocity is missing/,
  ]);
});

test('a dropped problem and dropped samples find a constant, and the run leaves as a script and a model', async ({
  app,
  page,
}) => {
  await app.open({ paused: 1 });
  await app.drop('decay.pde', DECAY);
  await expect(app.alert).toContainText('needs labelled samples');
  await app.drop('samples.csv', 't,u\n0.5,1\n7,1');
  await expect(app.alert).toContainText('samples.csv: Line 3: the point t = 7 lies outside the domain');
  await app.drop('samples.csv', SAMPLES);
  await expect(app.card('Your data')).toContainText('samples.csv 3 rows');
  const constant = page.getByRole('dialog').getByRole('textbox', { name: 'Constant a' });
  await constant.fill('3');
  await constant.press('Enter');
  await expect(text(app)).toContainText('let a = 3');
  await app.press('Train');

  await expect(app.card('Equation')).toContainText('Decay <b>');
  await expect.poll(() => app.number('k')).toBeCloseTo(2, 2);
  await expect.poll(app.traceNames).toHaveLength(2);
  await expect(app.field('Prediction').locator('.sample')).toHaveCount(3);
  await app.press('Runs');
  expect(String((await app.download('PyTorch script of run A')).buffer)).toContain('k = found("k")');
  expect(Object.keys(unzipSync((await app.download('TensorFlow.js model of run A')).buffer))).toEqual([
    'model.json',
    'weights.bin',
  ]);
});

test('the gallery opens a domain with a hole, masked, and takes a reference file', async ({ app }) => {
  await app.open({ paused: 1 });
  await app.choice('Problem').selectOption('l-shape-with-hole');
  await expect(app.card('Equation')).toContainText('L-shape');
  const opacities = async () => (await app.colours('Prediction')).filter((_, index) => index % 4 === 3);
  await expect.poll(async () => (await opacities()).toSpliced(2, 2)).toEqual([255, 255, 0, 255]);

  await app.drop('solution.csv', 'x,y,u\n0.1,0.1,1e6\n0.9,0.1,1e6');
  await app.card('Your data').getByRole('button', { name: 'Reference' }).click();
  await app.press('Train');
  await expect(app.card('Fields')).toContainText('the 2 points of your reference');
  expect(await app.number('NRMSE')).toBeCloseTo(1, 2);
});

const COFFEE =
  'title Coffee\ndomain t in [0, 600]\nunknown T\nlet room = 21\nfind k = 0.001\nequation T_t = -k*(T - room)\nat t = 0: T = 90';
const cooling = (k: number, header = 't,T') =>
  [header, ...[60, 200, 400, 600].map((t) => `${t},${21 + 69 * Math.exp(-k * t)}`)].join('\n');
const fileButton = (app: Playground, name: string) => app.card('Your data').getByRole('button', { name }).last();
const expectRate = (app: Playground, k: number) => expect.poll(() => app.number('k')).toBeCloseTo(k, 4);

test('a file with its own headings is matched by hand, and outlasts every change of mind', async ({ app, page }) => {
  await app.open({ paused: 1 });
  await app.drop('coffee.pde.txt', COFFEE);
  await expect(text(app)).toContainText('title Coffee');
  await app.drop('logger.csv', `${cooling(0.0042, 'Time (s),Temperature (C)')}\n500,`);
  await expect(app.alert).toContainText('Choose which column is which');
  await app.choice('Column for t').selectOption('Time (s)');
  await app.choice('Column for T').selectOption('Temperature (C)');
  const expectFile = () => expect(app.card('Your data')).toContainText(/logger.csv 4 rows.*Skipped 1 row/);
  await expectFile();
  await expect(page.locator('dialog input[type=file][accept]')).toHaveCount(0);

  await app.press('Remove logger.csv');
  await expect(app.button('Train')).toBeDisabled();
  await app.press('Undo');
  await expectFile();
  await app.press('Discard');
  await expect(text(app)).toContainText('title Burgers');
  await app.press('Close');
  await app.press('Undo');
  await expectFile();
  await page.reload();
  await app.press('Your data');
  await expectFile();
  await app.press('Train');
  await expectRate(app, 0.0042);

  await app.press('4 samples');
  await app.choice('Start from').selectOption('logistic');
  await expect(app.card('Your data')).not.toContainText('logger.csv');
  await app.press('Discard');
  await expect(app.card('Your data')).toContainText('logger.csv 4 rows');

  await app.drop('logger.csv', cooling(0.006));
  await app.press('Train');
  await expectRate(app, 0.006);
  await app.drop('logger (1).csv', cooling(0.003));
  await expect(app.card('Your data')).toContainText('Say what logger (1).csv is for');
  await expect(app.button('Train')).toBeDisabled();
  await fileButton(app, 'Labelled samples').click();
  await app.press('Train');
  await expectRate(app, 0.003);
});

test('an edit keeps the runs, their settings and the constants, and a reference keeps their training', async ({
  app,
}) => {
  const pde = 'domain t in [0, 1]\nunknown u\nlet a = 1\nequation u_t = -a*u';
  await app.open({ problem: undefined, pde, seed: 3, constants: 'a=2' });
  await app.press('Edit equation');
  await expect(text(app)).toContainText('let a = 2');
  await text(app).fill(`${await text(app).innerText()}\nat t = 0: u = 1`);
  await app.press('Train');
  await expect(app.card('Equation')).toContainText('at t = 0');
  await app.finishedAt(200);
  for (const [name, value] of [
    ['Width', '8'],
    ['Seed', '3'],
    ['Constant a', '2'],
  ])
    await expect(app.box(name)).toHaveValue(value);
  await expect(app.runNames()).toHaveCount(2);

  const loss = await app.number('Loss');
  for (const [value, error] of [
    [1e6, 1],
    [Math.exp(-1) / 2, 1],
    [Math.exp(-1), 0],
  ]) {
    await app.drop('truth.csv', `t,u\n0.5,${value}`);
    await fileButton(app, 'Reference').click();
    await app.press('Apply');
    await expect(app.page.getByRole('dialog')).toBeHidden();
    await expect.poll(() => app.number('NRMSE')).toBeCloseTo(error, 0);
    expect([await app.iterationNow(), await app.number('Loss')]).toEqual([200, loss]);
  }
});

test('a link that could not hold its data asks for the file, and keeps its settings', async ({ app, page }) => {
  const sent = { points: { count: 2, coordinates: [Float64Array.of(60, 600)] }, values: [Float64Array.of(70, 30)] };
  const link = { problem: undefined, pde: COFFEE, '1.method': 'pinn+data', '2.method': undefined, seed: 4 };
  await page.goto(`?${tiny({ ...link, 'data.file': 'long.csv', 'data.checksum': checksumOfSamples(sent) })}`);
  await app.press('Add the file');
  await expect(app.card('Your data')).toContainText('could not hold long.csv');
  await expect(app.button('Train')).toBeDisabled();
  await app.drop('mine.csv', cooling(0.005));
  await expect(app.card('Your data')).toContainText('mine.csv has other numbers');
  await app.drop('mine.csv', 'T;t\n70;60\n30;600');
  await expect(app.card('Your data')).toContainText('2 rows');
  await expect(app.card('Your data')).not.toContainText('other numbers');
  await app.press('Train');
  await app.finishedAt(200);
  await expect(app.box('Seed')).toHaveValue('4');
  await expect(app.button('2 samples')).toBeVisible();
});

test('a refused link is mended in the editor, and runs that differ in a constant share no score', async ({
  app,
  page,
}) => {
  const pde = 'domain t in [0, 1]\nunknown u, v\nlet a = 1\nequation u_t = -a*u\nat t = 0: u = 1';
  await page.goto(`?${tiny({ problem: undefined, pde, '2.constants': 'a=2' })}`);
  await app.press('Edit equation');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Nothing determines v');
  await text(app).fill(pde.replace('u, v', 'u'));
  await app.drop('truth.csv', 't,u\n0.5,0.6');
  await fileButton(app, 'Reference').click();
  await app.press('Train');
  await app.finishedAt(200);
  await expect(app.runNames()).toHaveText([/a 1|a = 1/, /a 2|a = 2/]);
  await expect(app.card('Fields')).toContainText('No error is shown. The runs differ in a');
  expect(await app.traceNames()).toHaveLength(2);
});
