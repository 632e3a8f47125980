/** Serves the built page to this machine alone. */
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../problem/problem';
import { ISOLATION_HEADERS } from './isolation';
import { reasonOf } from './files';

const LOOPBACK = '127.0.0.1';

export async function serve(folder: string, port: number): Promise<void> {
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`There is no page in ${folder}. Build it with: npm run build`);
  // With `dev`, sirv looks a file up when it is asked for, so a rebuild needs no restart.
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) =>
    files(request, response.setHeaders(new Headers(ISOLATION_HEADERS))),
  );
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new InputError(`Port ${port} cannot be used: ${reasonOf(error)}. Choose another with --port.`);
  });
  console.log(`PINN Playground is at http://${LOOPBACK}:${(server.address() as AddressInfo).port}/ (Ctrl-C stops it)`);
}
