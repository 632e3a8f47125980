/** Puts what the editor has made into the playground. */
import type { Experiment } from '../../experiment/experiment';
import { withReference } from '../../train/run';
import { restart } from '../state/edit';
import { load, takeCopy } from '../state/load';
import { goTo } from '../state/place';
import { getState, setState } from '../state/store';

export async function train(experiment: Experiment): Promise<boolean> {
  goTo('playground');
  setState({ scope: null });
  return restart(experiment, undefined, true);
}

/** The runs go on from where they are, with the references of `experiment`. */
export async function rescore(experiment: Experiment): Promise<boolean> {
  const copy = await takeCopy();
  if (!copy) return train(experiment);
  const saved = copy.runs.map((run, k) => withReference(run, experiment.configs[k].reference));
  const play = getState().frame?.playing ?? false;
  const notice = 'The reference has changed, so the error curve starts again here.';
  return load({ ...experiment, configs: saved.map(({ config }) => config) }, { saved, play, notice, undoable: true });
}
