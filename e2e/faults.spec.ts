/** What goes wrong in a classroom. The GPU's faults are in webgpu.spec.ts, and those of files and links in storage.spec.ts. */
import { readFileSync } from 'node:fs';
import { crash, expect, Playground, test, tiny, tinySweep } from './playground';

test('after a worker crashes, the runs go on to the same numbers', async ({ app, page }) => {
  await app.open({ steps: 400 });
  const straight = await app.readings();
  await app.open();
  await app.savedAt(200);
  await crash(await app.worker());
  await expect(app.notice).toContainText(/worker crashed.*paused at iteration 200/);
  await app.press('Play');
  await app.finishedAt(400);
  await expect.poll(app.readings).toEqual(straight);

  await page.goto(`?${tiny({ steps: 5_000_000, embed: 1 })}`);
  await expect.poll(app.iterationNow).toBeGreaterThan(0);
  await crash(await app.worker());
  await expect(app.notice).toContainText(/worker crashed.*go on from iteration/);
  await expect(app.status).toContainText('iterations/s');
});

const STORAGE_FAULTS = {
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
  },
  blocked: () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  },
};

for (const [name, fault] of Object.entries(STORAGE_FAULTS)) {
  test(`with storage ${name}, the page says so, and runs, texts and sweeps can still be taken away`, async ({
    app,
    page,
  }) => {
    await page.addInitScript(fault);
    await app.open();
    await expect(app.alert).toContainText(`cannot be saved in this browser, whose storage is ${name}`);
    await app.press('Runs');
    expect(JSON.parse(String((await app.download('Export run A')).buffer)).checkpoint.iteration).toBe(200);
    await app.press('Close');

    await app.press('Edit equation');
    await page.getByRole('textbox', { name: 'Problem text' }).fill('title Mine');
    await expect(app.alert.filter({ hasText: 'Download it to keep it' })).toBeVisible();
    await app.press('Close');
    await app.press('Edit equation');
    await expect(page.getByRole('textbox', { name: 'Problem text' })).toHaveText('title Mine');

    await page.goto(tinySweep('seeds=2'));
    await app.press('Run');
    await expect(app.sweepStatus).toHaveText('2 of 2 runs, finished');
    await expect(app.alert).toContainText('The sweep cannot be saved');
    expect(JSON.parse(String((await app.download('JSON')).buffer)).runs).toHaveLength(2);
  });
}

test('two tabs keep their own work', async ({ app, context }) => {
  const other = new Playground(await context.newPage());
  await Promise.all([app.open(), other.open()]);
  await other.press('Play');
  await other.finishedAt(400);
  for (const [tab, iteration] of [
    [app, 200],
    [other, 400],
  ] as const) {
    await tab.savedAt(iteration);
    await tab.page.reload();
    await expect(tab.notice).toContainText(`Restored at iteration ${iteration}`);
  }
});

test('a hidden tab, which gets no animation frames, trains on and is saved', async ({ app, page }) => {
  await app.open({ paused: 1, steps: 900 });
  await page.evaluate(() => {
    Object.defineProperties(document, { visibilityState: { value: 'hidden' }, hidden: { value: true } });
    window.requestAnimationFrame = () => 0;
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await page.keyboard.press('Space');
  await app.finishedAt(900);
  await app.savedAt(900);
});

test('fifty quick changes end in the runs that the last one asks for', async ({ app, page }) => {
  await app.open({ steps: 100 });
  await page.evaluate(async () => {
    const set = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')!.set!;
    for (let change = 1; change <= 50; change++) {
      const [name, value] = change % 2 ? ['Rate', change / 10_000] : ['Width', 2 + (change % 14)];
      const box = document.querySelector(`input[type=text][aria-label="${name}"]`)!;
      set.call(box, value);
      box.dispatchEvent(new Event('input', { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 40));
      box.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    }
  });
  await expect(page).toHaveURL(/width=10&.*rate=0.0049/);
  await app.finishedAt(100);
  await expect(app.alert).toHaveCount(0);
  const readings = await app.readings();
  await app.open({ steps: 100, width: 10, rate: 0.0049 });
  await expect.poll(app.readings).toEqual(readings);
});

test('a run file from a newer release is refused, and the kept one of version 1 opens', async ({ app }) => {
  const file = JSON.parse(readFileSync('test/released/0.1.0/run.json', 'utf8'));
  await app.open();
  await app.drop('next.json', JSON.stringify({ ...file, version: 3 }));
  await expect(app.alert).toContainText('next.json: The run file has version 3, from a newer release');
  await expect(app.iteration).toHaveText('200');
  await app.drop(
    'wide.json',
    JSON.stringify({ ...file, recipe: { ...file.recipe, settings: { ...file.recipe.settings, width: 99 } } }),
  );
  await expect(app.alert).toContainText('wide.json: The saved state does not fit');
  await app.drop('kept.json', JSON.stringify(file));
  await expect(app.notice).toContainText(`Restored at iteration ${file.checkpoint.iteration}`);
});
