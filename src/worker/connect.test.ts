import { expose } from 'comlink';
import { expect, test, vi } from 'vitest';
import { InputError } from '../problem/problem';
import { connect, remoteOf } from './connect';

/** A connection with `methods` at the other end of a port, in place of a worker. */
function start(methods) {
  const { port1, port2 } = new MessageChannel();
  const worker = Object.assign(port1, { terminate: vi.fn(() => port1.close()) });
  expose(methods, port2);
  const onCrash = vi.fn();
  return { ...connect(worker, onCrash), worker, onCrash };
}

const never = () => new Promise(() => {});

test('a refusal keeps its class on the way from a worker', async () => {
  const { remote } = start({ load: () => Promise.reject(new InputError('No.')) });
  await expect(remote.load()).rejects.toThrow(InputError);
});

test('a crash is reported, and no call is left waiting, not even one to a port of that worker', async () => {
  const { remote, ended, worker, onCrash } = start({ step: never });
  const calls = Promise.allSettled([remote.step(), remoteOf(new MessageChannel().port1, ended).advance()]);
  worker.dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
  for (const { reason } of await calls) expect(reason.message).toMatch(/crashed: out of memory/);
  await expect(remote.save()).rejects.toThrow(/crashed/);
  expect(onCrash).toHaveBeenCalledOnce();
});

test('ending a connection ends the worker and the calls under way, and is no crash', async () => {
  const { remote, end, worker, onCrash } = start({ load: never });
  const loading = remote.load();
  end(new Error('Closed.'));
  await expect(loading).rejects.toThrow('Closed.');
  expect(worker.terminate).toHaveBeenCalled();
  expect(onCrash).not.toHaveBeenCalled();
});
