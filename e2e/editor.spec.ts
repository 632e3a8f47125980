import { unzipSync } from 'fflate';
import { expect, Playground, test } from './playground';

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
