/** The only code that replaces the page's runs. It copies them first, so that they can be saved and brought back. */
import pLimit from 'p-limit';
import { checkExperiment, type Experiment, problemOf } from '../../experiment/experiment';
import type { SavedRun } from '../../train/run';
import { isAdversarial } from '../../train/settings';
import type { Frame } from '../../worker/protocol';
import { count } from '../ui/format';
import { currentGesture } from './gesture';
import { renewSession, sendChanges, session, showExperiment } from './session';
import { openingView, sameSpace } from './slice';
import { type Copy, getState, layersFor, setState, type State } from './store';

export interface LoadOptions {
  play: boolean;
  /** Goes on from these, whose configs are the experiment's. */
  saved?: SavedRun[];
  /** Of an experiment that the page has had before. */
  saveId?: string | null;
  /** Shown once the runs are loaded. */
  notice?: string;
  /** Whether the notice offers to bring the previous runs back. */
  undoable?: boolean;
}

const inTurn = pLimit(1);

/** A worker that has crashed cannot be asked, so the last copy stands. */
async function copyNow(): Promise<Copy | null> {
  await sendChanges().catch(() => {});
  const runs = await session.save().catch(() => []);
  const { saveId, experiment, labels } = getState();
  if (runs.length > 0) setState({ copy: { saveId, experiment, labels, runs } });
  return getState().copy;
}

export const takeCopy = (): Promise<Copy | null> => inTurn(copyNow);

export const iterationOf = (runs: SavedRun[]): number => Math.max(0, ...runs.map((run) => run.checkpoint.iteration));

/** Opens saved runs, paused. */
export function resume(
  saved: SavedRun[],
  choices: Omit<Experiment, 'configs'>,
  saveId?: string | null,
): Promise<boolean> {
  const notice = `Restored at iteration ${count(iterationOf(saved))}. Press play to go on.`;
  return load({ ...choices, configs: saved.map(({ config }) => config) }, { saved, saveId, play: false, notice });
}

/**
 * Replaces the runs; resolves to false if a later call overtook this one. If the experiment is refused it throws the
 * reason, and the current runs go on untouched.
 */
export async function load(experiment: Experiment, options: LoadOptions): Promise<boolean> {
  checkExperiment(experiment);
  const { saveId = getState().lesson ? null : currentGesture() } = options;
  setState({ requested: experiment });
  return inTurn(async () => {
    if (getState().requested !== experiment) return false;
    try {
      await replaceRuns(experiment, { ...options, saveId });
      return true;
    } finally {
      if (getState().requested === experiment) setState({ requested: null });
    }
  });
}

/** Shows why a link's experiment is not running, in place of any other. */
export const refuse = (refusal: State['refusal'], experiment = getState().experiment): Promise<void> =>
  inTurn(async () => {
    if (await copyNow()) renewSession();
    showExperiment(null, { ...lookFor(experiment), experiment, refusal, saveId: null, copy: null, notice: null });
  });

/** What the page looks at stays as it is wherever that still makes sense. */
function lookFor(
  experiment: Experiment,
): Pick<State, 'problem' | 'view' | 'layers' | 'scope' | 'curveOptions' | 'enlarged'> {
  const before = getState();
  const { scope, curveOptions } = before;
  const problem = problemOf(experiment);
  const runs = experiment.configs.length;
  const layers = String(before.layers) === String(layersFor(before.experiment)) ? layersFor(experiment) : before.layers;
  const view = sameSpace(problem, before.problem) ? before.view : openingView(problem);
  const hasLosses =
    curveOptions.losses !== 'adversarial' || experiment.configs.some(({ settings }) => isAdversarial(settings));
  return {
    problem,
    layers,
    view: { ...view, residual: layers.includes('residual'), iteration: null },
    scope: scope !== null && scope < runs && runs > 1 ? scope : null,
    curveOptions: hasLosses ? curveOptions : { ...curveOptions, losses: 'total' },
    enlarged: null,
  };
}

/** Said when an engine is chosen and passed over, or when the engine changes unasked. */
function engineNotice(before: State, { engine: choice }: Experiment, { engine }: Frame): string | null {
  const asked = choice !== 'auto' && (!before.frame || choice !== before.experiment.engine);
  const fellBack = before.frame !== null && before.frame.engine.name !== engine.name;
  return asked || fellBack ? engine.notice : null;
}

async function replaceRuns(
  experiment: Experiment,
  { play, saved, saveId, notice, undoable }: LoadOptions,
): Promise<void> {
  const outdated = getState().notice;
  const outgoing = await copyNow();
  const look = lookFor(experiment);
  const frame = await session.load(saved ?? experiment.configs, experiment.engine, look.view);
  const before = getState();
  const undo = undoable && outgoing ? () => resume(outgoing.runs, outgoing.experiment, outgoing.saveId) : undefined;
  const text = [engineNotice(before, experiment, frame), notice].filter(Boolean).join(' ');
  // What the user did wrong during the load must still be read.
  const meanwhile = before.notice !== outdated && before.notice?.error ? before.notice : null;
  const trained = before.frame?.runs.some(({ iteration }) => iteration > 0);
  const curves = trained && before.frame ? before.frame.runs.map((run) => run.curves) : before.previousCurves;
  const isRestart = experiment.configs[0].problem === before.experiment.configs[0].problem && !saved;
  showExperiment(
    { ...frame, playing: play },
    {
      ...look,
      experiment,
      requested: before.requested === experiment ? null : before.requested,
      refusal: null,
      saveId,
      copy: null,
      previousCurves: isRestart ? curves : [],
      notice: meanwhile ?? (text ? { text, error: false, undo } : null),
    },
  );
  await Promise.all([copyNow(), play && session.play()]);
}
