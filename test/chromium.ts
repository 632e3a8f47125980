import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The browser named by $CHROMIUM or found on the PATH; undefined means Playwright's own. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
}
