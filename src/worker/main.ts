/** A worker of the page. Its name says whether it has the session, groups of a session's runs, or a sweep's trials. */
import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { browserEngines, sharesMemory } from './browser';
import { connect, type Connection, remoteOf } from './connect';
import type { EngineChoice, Frame, SessionListener } from './protocol';
import { type GroupPort, RunGroup } from './runGroup';
import { Session } from './session';
import { TrialWorker } from './sweep/trialWorker';

/** The bulk of a frame, made afresh for each one. The rest belongs to caches and is copied. */
function disposableBuffers({ runs }: Frame): Transferable[] {
  const arrays = runs.flatMap(({ curves, picture }) => [
    ...Object.values(curves).flatMap(({ iteration, seconds, values }) => [iteration, seconds, values]),
    ...[picture.prediction, picture.reference, picture.residual].flatMap((grid) => (grid ? [grid.values] : [])),
    ...picture.terms.map(({ squaredResiduals }) => squaredResiduals),
  ]);
  return arrays.map(({ buffer }) => buffer);
}

interface GroupHost {
  /** Answers on the port with a new group. */
  serve(port: MessagePort): Promise<void>;
}

function groupHost(): GroupHost {
  const engines = browserEngines(1);
  return { serve: async (port) => expose(new RunGroup(engines), port) };
}

/** Nested workers are kept from load to load, with their compiled kernels. */
const hosts: Connection<GroupHost>[] = [];

function nestedGroup(worker: number): GroupPort {
  const spawn = (): Worker => new Worker(location.href, { type: 'module', name: 'groups' });
  const host = (hosts[worker] ??= connect(spawn(), () => delete hosts[worker]));
  const { port1, port2 } = new MessageChannel();
  void Promise.allSettled([host.remote.serve(transfer(port2, [port2]))]); // if it fails, so do the group's calls
  return remoteOf(port1, host.ended);
}

function session(): Session {
  const page = wrap<SessionListener>(self as Endpoint);
  const cores = navigator.hardwareConcurrency;
  return new Session(
    { engines: browserEngines(cores), cpuGroups: sharesMemory ? 1 : cores, nestedGroup },
    {
      frame: (frame) => page.frame(transfer(frame, disposableBuffers(frame))),
      failure: (message) => void page.failure(message),
    },
  );
}

function trialWorker(choice: EngineChoice, cores: number): TrialWorker {
  const engines = browserEngines(cores);
  return new TrialWorker(async () => (await engines.choose(choice)).training);
}

const [role, choice, cores] = self.name.split(' ');
expose(
  role === 'session' ? session() : role === 'groups' ? groupHost() : trialWorker(choice as EngineChoice, Number(cores)),
);
