import { findChromium } from '../test/chromium.js';
import { expect, test } from './playground';

// Gives the worker an adapter even where there is no GPU. That one is slow, hence the few points and steps.
test.use({ launchOptions: { executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] } });

const FEW = { points: 64, conditionPoints: 16, rate: 0.03 };

test('learns on WebGPU inside the worker', async ({ app }) => {
  await app.seeItLearn({ ...FEW, engine: 'webgpu', steps: 30 });
  await expect(app.status).toContainText('Adam on WebGPU');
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
