/** Installs a Chromium for the tests, unless there is one. */
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import process from 'node:process';
import { chromium } from '@playwright/test';
import { findChromium } from './chromium.js';

if (!existsSync(findChromium() ?? chromium.executablePath())) {
  // Ubuntu's package of that name is only a pointer to a snap.
  const debianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  const command = debianRoot
    ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium'
    : 'npx playwright install --with-deps chromium';
  execSync(command, { stdio: 'inherit' });
}
