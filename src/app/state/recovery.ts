/** When the GPU is lost or a worker crashes, goes on in a new worker from the last checkpoint. */
import type { SavedRun } from '../../formats/runFile';
import { count } from '../ui/format';
import type { Experiment } from '../../experiment/experiment';
import { answerFailures, load, experimentSoFar, renewSession, session, showPlaying } from './session';
import { complain, getState, messageOf, useStore } from './store';

/** A crashed worker can no longer be asked for its runs, so the page keeps a copy this recent. */
const COPY_MS = 3000;
/** Failures further apart than this are taken to have different causes. */
const CALM_MS = 60_000;

let copy: { experiment: Experiment; runs: SavedRun[] } | null = null;
let failures: number[] = [];

async function takeCopy(): Promise<void> {
  const { experiment, requested } = getState();
  const runs = requested ? [] : await session.save().catch(() => []);
  if (runs.length > 0 && getState().experiment === experiment && !getState().requested) copy = { experiment, runs };
}

/** The first failure tries the same engine again and the second the CPU. After those, the runs wait for the user. */
async function recover(cause: string): Promise<void> {
  const playing = getState().frame?.playing ?? false;
  failures = [...failures.filter((time) => performance.now() - time < CALM_MS), performance.now()];
  const attempts = failures.length;
  showPlaying(false);
  if (attempts > 3) return complain(`${cause} Reload the page to go on from the last save.`);
  await takeCopy();
  const { experiment, requested } = getState();
  const saved = copy?.experiment === experiment && !requested ? copy.runs : undefined;
  const next = saved ? { ...experiment, configs: saved.map(({ config }) => config) } : (requested ?? experimentSoFar());
  const iteration = Math.max(0, ...(saved ?? []).map(({ checkpoint }) => checkpoint.iteration));
  const play = playing && attempts < 3;
  const toCpu = attempts > 1 && next.engine !== 'cpu';
  const notice = `${cause.replace(/[.:\s]*$/, '.')} The runs ${play ? 'go on from' : 'are paused at'} iteration ${count(iteration)}${toCpu ? ', on the CPU' : ''}.`;
  renewSession();
  await load({ ...next, engine: toCpu ? 'cpu' : next.engine }, { saved, play, notice });
  await takeCopy();
}

export function keepRecovering(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const copyNow = (): void => {
    clearTimeout(timer);
    timer = undefined;
    void takeCopy();
  };
  useStore.subscribe(({ frame }, before) => {
    if (frame !== before.frame) {
      if (before.frame?.playing && !frame?.playing) copyNow();
      else timer ??= setTimeout(copyNow, frame?.playing ? COPY_MS : 200);
    }
  });
  answerFailures((cause) => void recover(cause).catch((error) => complain(`${cause} ${messageOf(error)}`)));
}
