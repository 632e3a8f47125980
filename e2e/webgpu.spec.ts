import { findChromium } from '../test/chromium.js';
import { expect, test, tiny } from './playground';

// Gives the worker an adapter even where there is no GPU. That one is slow, hence the few points and steps.
test.use({ launchOptions: { executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] } });

const FEW = { points: 64, conditionPoints: 16, rate: 0.03 };

test('learns on WebGPU inside the worker', async ({ app }) => {
  await app.seeItLearn({ ...FEW, engine: 'webgpu', steps: 30 });
  await expect(app.status).toContainText('Adam on WebGPU');
});

test('goes on when the device is lost, and on the CPU when it is lost again', async ({ app, page }) => {
  const lose = async () =>
    (await app.worker()).evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function () {
        this.destroy();
        return createCommandEncoder.call(this);
      };
    });
  await page.goto(`?${tiny({ ...FEW, engine: 'webgpu', depth: 1, steps: 5_000_000, '2.method': undefined })}`);
  await expect.poll(app.iterationNow).toBeGreaterThan(0);
  for (const engine of ['WebGPU', 'CPU']) {
    const before = await app.iterationNow();
    await lose();
    await expect(app.notice).toContainText(
      new RegExp(`device was lost.*go on from iteration [\\d,]+${engine === 'CPU' ? ', on the CPU' : ''}\\.$`),
    );
    const from = Number(/iteration ([\d,]+)/.exec(await app.notice.innerText())![1].replaceAll(',', ''));
    expect(from).toBeGreaterThanOrEqual(before);
    await expect.poll(app.iterationNow).toBeGreaterThan(from);
    await expect(app.status).toContainText(`Adam on ${engine}`);
  }
});

test('trains on the CPU, and says why, when the GPU has too little memory', async ({ app }) => {
  await app.open({ ...FEW, engine: 'webgpu', depth: 1, steps: 2, '2.method': undefined });
  await (
    await app.worker()
  ).evaluate(() => {
    const { popErrorScope } = GPUDevice.prototype;
    GPUDevice.prototype.popErrorScope = async function () {
      return (await popErrorScope.call(this)) ?? new GPUOutOfMemoryError('full');
    };
  });
  await app.type('Seed', '1');
  await expect(app.notice).toContainText('too little memory');
  await expect(app.status).toContainText('Adam on CPU');
  await app.finishedAt(2);
});

test('learns on TensorFlow.js, and changes engine when asked', async ({ app }) => {
  await app.seeItLearn({ ...FEW, engine: 'tfjs', depth: 1, steps: 15 });
  await expect(app.status).toContainText('Adam on TensorFlow.js');
  const loss = await app.number('Loss');
  await app.choice('Engine').selectOption('cpu');
  await expect(app.status).toContainText('Adam on CPU');
  await app.finishedAt(15);
  expect((await app.number('Loss')) / loss).toBeCloseTo(1, 1);
});
