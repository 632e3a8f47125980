/** The training worker. Its name says whether it is the scheduler, one of the scheduler's lanes, or a hand of a sweep. */
import { type Endpoint, expose, transfer, wrap } from 'comlink';
import { connect } from './connect';
import { openEngine } from './engines';
import { Lane, type LanePort } from './lane';
import type { EngineChoice, Frame } from './protocol';
import { type Outlet, type Platform, Scheduler } from './scheduler';
import { Shelf } from './shelf';
import { Hand } from './sweep/hand';

const LANE = 'lane';

/** The bulk of a frame, made afresh for each one. The rest belongs to caches and is copied. */
function disposableBuffers({ runs }: Frame): Transferable[] {
  const arrays = runs.flatMap(({ curves, picture }) => [
    ...Object.values(curves).flatMap(({ iteration, seconds, values }) => [iteration, seconds, values]),
    ...[picture.prediction, picture.reference, picture.residual].flatMap((grid) => (grid ? [grid.values] : [])),
    ...picture.terms.map(({ squaredResiduals }) => squaredResiduals),
  ]);
  return arrays.map(({ buffer }) => buffer);
}

function startScheduler(): Scheduler {
  const page = wrap<Outlet>(self as Endpoint);
  const platform: Platform = {
    cores: navigator.hardwareConcurrency,
    sharesMemory: crossOriginIsolated,
    openEngine,
    spawnLane: (onCrash) =>
      connect<LanePort>(new Worker(location.href, { type: 'module', name: LANE }), onCrash).remote,
  };
  return new Scheduler(platform, {
    frame: (frame, load) => page.frame(transfer(frame, disposableBuffers(frame)), load),
    failure: (message) => void page.failure(message),
  });
}

function startHand(choice: EngineChoice, threads: number): Hand {
  const shelf = new Shelf((chosen) => openEngine(chosen, threads));
  return new Hand(async () => (await shelf.open(choice)).engine);
}

const [role, choice, threads] = self.name.split(' ');
if (role === LANE) expose(new Lane(new Shelf((chosen) => openEngine(chosen, 1))));
else expose(role === 'hand' ? startHand(choice as EngineChoice, Number(threads)) : startScheduler());
