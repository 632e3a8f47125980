import { expose, wrap } from 'comlink';
import { afterEach, expect, test, vi } from 'vitest';
import { InputError } from '../problem/problem';
import { startSession } from './client';

afterEach(() => vi.unstubAllGlobals());

/** The client, with `methods` at the other end of a port in place of the worker. */
function start(methods) {
  const { port1, port2 } = new MessageChannel();
  const worker = Object.assign(port1, { terminate: vi.fn(() => port1.close()) });
  vi.stubGlobal('Worker', function () {
    return worker;
  });
  expose(methods(wrap(port2)), port2);
  const listener = { frame: vi.fn(), failure: vi.fn() };
  return { session: startSession(listener), listener, worker };
}

test('frames of the runs being replaced arrive only if the load fails', async () => {
  const { session, listener } = start((page) => ({
    async load([name]) {
      if (name !== 'first') await page.frame(`first during ${name}`, 1);
      if (name === 'bad') throw new InputError('No.');
      await page.frame(name, name === 'first' ? 1 : 3);
    },
  }));
  await session.load(['first']);
  await expect(session.load(['bad'])).rejects.toThrow(InputError);
  await session.load(['good']);
  expect(listener.frame.mock.calls.flat()).toEqual(['first', 'first during bad', 'good']);
  session.close();
});

test('a crash is reported, and no call is left waiting', async () => {
  const { session, listener, worker } = start(() => ({ step: () => new Promise(() => {}) }));
  const stepping = session.step();
  worker.dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
  await expect(stepping).rejects.toThrow(/crashed: out of memory/);
  await expect(session.save()).rejects.toThrow(/crashed/);
  expect(listener.failure).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('out of memory'));
});

test('closing ends the worker and the calls under way, quietly', async () => {
  const { session, listener, worker } = start(() => ({ load: () => new Promise(() => {}) }));
  const loading = session.load([]);
  session.close();
  await loading;
  expect(worker.terminate).toHaveBeenCalled();
  expect(listener.failure).not.toHaveBeenCalled();
});
