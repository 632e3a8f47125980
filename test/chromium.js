import process from 'node:process';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The browser named by $CHROMIUM or found on the PATH; undefined means Playwright's own. */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
}

/**
 * The environment in which Dawn finds the Vulkan loader and software adapter that come with Chromium, so that WGSL runs
 * on a machine without a GPU. Set $VK_ICD_FILENAMES to use another driver.
 */
export function softwareAdapterEnvironment() {
  const driver = 'vk_swiftshader_icd.json';
  const folders = [dirname(realpathSync(findChromium() ?? chromium.executablePath())), '/usr/lib/chromium'];
  const folder = folders.find((each) => existsSync(join(each, driver)));
  if (!folder) return {};
  return {
    VK_ICD_FILENAMES: process.env.VK_ICD_FILENAMES ?? join(folder, driver),
    LD_LIBRARY_PATH: [process.env.LD_LIBRARY_PATH ?? [], folder].flat().join(delimiter),
  };
}
