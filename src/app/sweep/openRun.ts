import { cellName, medianRun, type Row } from '../../sweep/report';
import { type Measure, MEASURES } from '../../sweep/statistics';
import { cellsOf, configOf } from '../../sweep/sweep';
import { loadUnasked } from '../state/edit';
import { goTo } from '../state/place';
import { attempt, getState, setState, tell } from '../state/store';
import type { Definition } from './store';

/** Opens the run of one seed in the playground, beside the run that it is paired with. */
export const openRun = ({ sweep, engine }: Definition, row: Row, seed: number, reason = ''): void =>
  attempt(async () => {
    const cells = row.baseline === null ? [row] : [cellsOf(sweep)[row.baseline], row];
    const configs = cells.map((each) => configOf(sweep, each, seed));
    setState({ scope: null });
    goTo('playground');
    if (!(await loadUnasked({ configs, preset: sweep.preset, engine }, true))) return;
    const which = `Run ${cells.length > 1 ? 'B' : 'A'} is seed ${row.settings.seed + seed} of ${cellName(sweep, row)}`;
    tell([`${which}${reason}.`, getState().notice?.text].filter(Boolean).join(' '));
  });

export function openMedianRun(definition: Definition, row: Row, measure: Measure): void {
  const run = medianRun(row.runs, measure);
  const relation = row.runs.length % 2 === 1 ? 'has the' : 'is the better of the two either side of the';
  openRun(definition, row, run?.seed ?? 0, run && `, which ${relation} median ${MEASURES[measure]}`);
}
