/** Keeps a recent copy of the runs. When the GPU is lost or a worker crashes, goes on from it in a new worker. */
import { count } from '../ui/format';
import { iterationOf, load, takeCopy } from './load';
import { answerFailures, experimentSoFar, renewSession, showPlaying } from './session';
import { complain, getState, messageOf, type State, useStore } from './store';

const COPY_MS = { playing: 3000, paused: 200 };
/** Failures further apart than this are taken to have different causes. */
const CALM_MS = 60_000;

let failures: number[] = [];

/** The first failure tries the same engine again and the second the CPU. After those, the runs wait for the user. */
async function recover(cause: string): Promise<void> {
  const { frame, requested } = getState();
  failures = [...failures.filter((time) => performance.now() - time < CALM_MS), performance.now()];
  const attempts = failures.length;
  showPlaying(false);
  if (attempts > 3) return complain(`${cause} Reload the page to go on from the last save.`);
  const copy = await takeCopy();
  const from = requested ? null : copy;
  const next = from
    ? { ...from.experiment, configs: from.runs.map(({ config }) => config) }
    : (requested ?? experimentSoFar());
  const play = (frame?.playing ?? false) && attempts < 3;
  const toCpu = attempts > 1 && next.engine !== 'cpu';
  const notice = `${cause.replace(/[.:\s]*$/, '.')} The runs ${play ? 'go on from' : 'are paused at'} iteration ${count(iterationOf(from?.runs ?? []))}${toCpu ? ', on the CPU' : ''}.`;
  renewSession();
  await load(
    { ...next, engine: toCpu ? 'cpu' : next.engine },
    { saved: from?.runs, saveId: from?.saveId, play, notice },
  );
}

const progressOf = ({ frame }: State): string =>
  JSON.stringify(frame?.runs.map(({ iteration, phase, changes }) => [iteration, phase, changes]));

export function keepRecovering(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const copyNow = (): void => {
    clearTimeout(timer);
    timer = undefined;
    void takeCopy();
  };
  useStore.subscribe((state, before) => {
    if (state.frame === before.frame || state.experiment !== before.experiment) return;
    if (before.frame?.playing && !state.frame?.playing) copyNow();
    else if (progressOf(state) !== progressOf(before))
      timer ??= setTimeout(copyNow, COPY_MS[state.frame?.playing ? 'playing' : 'paused']);
  });
  document.addEventListener('visibilitychange', () => timer && copyNow());
  answerFailures((cause) => void recover(cause).catch((error) => complain(`${cause} ${messageOf(error)}`)));
}
