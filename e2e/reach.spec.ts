/** Everything can be reached by touch on a phone, and by keyboard on a small laptop. */
import type { Locator, Page } from '@playwright/test';
import { expect, test } from './playground';

const EVERYTHING = { '2.method': 'ga-pinn+pw', steps: 50 };

/** Puts a finger on the right half of an element, moves it by this much, and lifts it. */
async function swipe(page: Page, element: Locator, across: number, down: number) {
  await element.evaluate((target) => target.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = (await element.boundingBox())!;
  const at = (share: number) => [{ x: x + 0.8 * width + share * across, y: y + height / 2 + share * down }];
  const device = await page.context().newCDPSession(page);
  const before = await page.evaluate(() => scrollY);
  await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1])
    await device.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(share) });
  // Lifted after a rest, so that the page does not scroll on by itself.
  await device.send('Input.dispatchTouchEvent', {
    type: 'touchEnd',
    touchPoints: [],
    timestamp: Date.now() / 1000 + 0.2,
  });
  if (Math.abs(down) > Math.abs(across)) await expect.poll(() => page.evaluate(() => scrollY)).not.toBe(before);
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a scroll that starts on a slider changes nothing, and a drag or a tap does', async ({ app, page }) => {
    await app.open({ paused: 1 });
    for (const name of ['Level e on the histogram of squared residuals', 'Rate', 't of the cut']) {
      const slider = app.slider(name);
      const before = (await slider.getAttribute('aria-valuetext'))!;
      await swipe(page, slider, 3, 80);
      await expect(slider).toHaveAttribute('aria-valuetext', before);
      await swipe(page, slider, -90, 3);
      await expect(slider).not.toHaveAttribute('aria-valuetext', before);
    }
    await app.slider('Depth').tap();
    await expect(page).toHaveURL(/depth=[89]/);
  });

  test('a tap reads a value or takes the sample beside it, and the diagram can be read', async ({ app, page }) => {
    await app.open({ ...EVERYTHING, labels: 2, labelPoints: '0.25,0;0.9,0.9' });
    await app.field('Error').tap();
    await expect(app.field('Error').locator('.read-out')).toBeVisible();
    const field = app.field('Error', 'B');
    const { width, height } = (await field.boundingBox())!;
    await field.tap({ position: { x: width / 4 + 9, y: height / 2 } });
    await expect(field.locator('.sample')).toHaveCount(1);

    const sizes = await page
      .locator('.diagram text')
      .evaluateAll((texts: SVGTextElement[]) =>
        texts.map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM()!.a),
      );
    expect(sizes.length).toBeGreaterThan(10);
    expect(Math.min(...sizes)).toBeGreaterThan(10);
  });

  test('a table keeps the names of its rows in view', async ({ page }) => {
    await page.goto('?view=results');
    const table = page.getByRole('group', { name: 'Iterations to the stop level' });
    await table.getByRole('cell').last().scrollIntoViewIfNeeded();
    expect(await table.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(100);
    await expect(table.getByRole('rowheader').last()).toBeInViewport({ ratio: 0.99 });
  });
});

test.describe('at 1280×720', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('the curves are on the first screen, and Tab neither moves the page in the header nor hides a control', async ({
    app,
    page,
  }) => {
    await app.open(EVERYTHING);
    await expect(page.locator('.curves .chart')).toBeInViewport({ ratio: 0.99 });

    const last = app.button('Enlarge D along the cut');
    await last.focus();
    const place = await page.evaluate(() => scrollY);
    await app.button('Slow motion').focus();
    await page.keyboard.press('Tab');
    await expect(app.slider('Timeline')).toBeFocused();
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    expect(await page.evaluate(() => scrollY)).toBe(place);

    await last.focus();
    const focused = () =>
      page.evaluate(() => {
        const control = document.activeElement!;
        const { x, y, width, height } = control.getBoundingClientRect();
        const seen = control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return { name: control.ariaLabel ?? control.textContent, seen, inMain: control.closest('main') !== null };
      });
    const hidden = [];
    for (let control = await focused(); control.inMain; control = await focused()) {
      if (!control.seen) hidden.push(control.name);
      await page.keyboard.press('Shift+Tab');
    }
    expect(hidden).toEqual([]);
  });
});
