/** What released versions kept in the browser. test/released.test.ts opens their files and links. */
import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, test } from './playground';

const read = (name: string) => JSON.parse(readFileSync(`test/released/0.1.0/${name}`, 'utf8'));

async function fillStorage(page: Page, name: string) {
  await page.goto('bench.html');
  await page.evaluate(async (databases: { name: string; store: string; entries: [string, unknown][] }[]) => {
    for (const { name, store, entries } of databases) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of entries) made.put(value, key);
      };
      await new Promise((resolve) => (opening.onsuccess = resolve));
    }
  }, read(name));
  await page.goto('?paused');
}

test('saved runs, a draft and a sweep open', async ({ app, page }) => {
  await fillStorage(page, 'storage-small.json');
  await app.press('Runs');
  await page.getByRole('listitem').filter({ hasText: 'Poisson' }).getByRole('button', { name: 'Resume' }).click();
  await expect(app.notice).toContainText('Restored at iteration 5');
  await app.press('Edit equation');
  await expect(page.getByRole('textbox', { name: 'Problem text' })).toHaveText('title A kept draft');
  await app.press('Close');
  await app.press('Sweeps');
  await app.press('Open');
  await expect(app.sweepStatus).toHaveText('2 of 2 runs, finished');
});

test('saves of every method and optimiser open with the numbers that they had', async ({ app, page }) => {
  await fillStorage(page, 'storage.json');
  for (const [index, { results }] of read('links.json').reverse().entries()) {
    await app.press('Runs');
    await page
      .getByRole('listitem')
      .filter({ hasText: 'Saved by you' })
      .nth(index)
      .getByRole('button', { name: 'Resume' })
      .click();
    const expected = results.flatMap(({ loss, nrmse }) => [loss, nrmse].map((value) => Number(value.toPrecision(3))));
    await expect
      .poll(async () => (await app.readings()).map((text) => Number(text.replace('−', '-'))))
      .toEqual(expected);
  }
  await app.press('Sweeps');
  await app.press('Open');
  await expect(app.sweepStatus).toHaveText('4 of 4 runs, finished');
});
