/** Opening, running, keeping and exporting the sweep on show. */
import { InputError } from '../../problem/problem';
import { sweepCsv, sweepTitle } from '../../sweep/report';
import {
  type Cell,
  cellsOf,
  checkSweep,
  type Finished,
  configOf,
  type Sweep,
  joinRuns,
  trialsOf,
} from '../../sweep/sweep';
import { mergeSweeps, readSweepFile, writeSweepFile } from '../../sweep/sweepFile';
import { readSweepLink, writeSweepLink } from '../../sweep/sweepLink';
import { trialWorkersOn } from '../../worker/client';
import { SweepRunner } from '../../worker/sweep/runner';
import { orNone, saver } from '../storage/saver';
import { noteInTab, type TabState } from '../state/address';
import { loadUnasked } from '../state/edit';
import { goTo, show } from '../state/place';
import { load } from '../state/load';
import { attempt, complain, getState, messageOf, setState } from '../state/store';
import { download } from '../ui/download';
import { readFile } from '../ui/readFile';
import { dropSweep, idOf, putRuns, putSweep, runsOf, sweepOf } from './storage';
import { ownRuns, useSweep } from './store';

let id = '';
let runner: SweepRunner | null = null;
const keep = saver('The sweep', 'Export it to keep it.');

function setStatus(status: 'idle' | 'running' | 'paused'): void {
  useSweep.setState({ status });
  noteInTab({ sweep: { id, running: status === 'running' } });
}

export function cancel(): void {
  runner?.pool.cancel();
  runner = null;
  setStatus('idle');
}

/** Shows a sweep with these runs, and with those that this browser has of it already. Resolves to false if overtaken. */
export async function openSweep(sweep: Sweep, runs: Finished[] = []): Promise<boolean> {
  const next = idOf(sweep);
  const known = next === id ? useSweep.getState().finished : [];
  id = next;
  cancel();
  useSweep.setState({ sweep, finished: [], progress: null });
  setState({ sweepLink: writeSweepLink(sweep, getState().experiment.engine) });
  const stored = await orNone(() => runsOf(id));
  if (useSweep.getState().sweep !== sweep) return false;
  useSweep.setState({ finished: joinRuns(known, stored, runs) });
  if (runs.length > 0) keep(() => Promise.all([putSweep(id, sweep), putRuns(id, runs)]));
  return true;
}

/** Does the runs that are missing, on the playground's engine. */
export async function run(): Promise<void> {
  const { sweep, finished } = useSweep.getState();
  if (!sweep || runner) return;
  const own = (runner = new SweepRunner(sweep, trialsOf(sweep), finished));
  const ownId = id;
  keep(() => putSweep(ownId, sweep));
  setStatus('running');
  // Short runs finish faster than a large table can be drawn, so they are shown a few times a second.
  const unshown: Finished[] = [];
  const update = async (): Promise<void> => {
    const progress = await own.progress();
    if (useSweep.getState().sweep !== sweep) return;
    const runs = unshown.splice(0);
    useSweep.setState((state) => ({
      progress,
      finished: runs.length > 0 ? joinRuns(state.finished, runs) : state.finished,
    }));
  };
  const ticker = setInterval(() => attempt(update), Math.max(300, 2 * cellsOf(sweep).length));
  try {
    await own.run(trialWorkersOn(getState().frame?.engine.name ?? 'cpu'), (runs) => {
      keep(() => putRuns(ownId, runs));
      unshown.push(...runs);
    });
  } catch (error) {
    complain(`The sweep has stopped, and its finished runs are kept. ${messageOf(error)}`);
  } finally {
    clearInterval(ticker);
    await update();
    if (runner === own) cancel();
  }
}

export async function start(sweep: Sweep): Promise<void> {
  checkSweep(sweep);
  if (await openSweep(sweep)) await run();
}

export function pause(held: boolean): void {
  runner?.pool.pause(held);
  setStatus(held ? 'paused' : 'running');
}

/** A link never starts a sweep. It also puts the first cell's settings into the controls, for making another from it. */
export async function followLink(link: string): Promise<void> {
  const { sweep, engine } = readSweepLink(link);
  show('sweeps');
  await load(
    { preset: sweep.preset, engine, configs: [configOf(sweep, cellsOf(sweep)[sweep.against ? 1 : 0], 0)] },
    { play: false },
  );
  await openSweep(sweep);
}

export async function openStored(stored: string): Promise<boolean> {
  const sweep = await sweepOf(stored);
  if (!sweep) throw new InputError('This sweep has been deleted, perhaps in another tab.');
  return openSweep(sweep);
}

/** After a reload. One that was opened and never run comes back from the address, which holds all but its data. */
export async function restore({ id: stored, running }: NonNullable<TabState['sweep']>): Promise<void> {
  const { sweepLink } = getState();
  const kept = await sweepOf(stored).catch(() => undefined);
  const sweep = sweepLink && !kept?.data && !kept?.reference ? readSweepLink(sweepLink).sweep : kept;
  if (sweep && (await openSweep(sweep)) && running) await run();
}

export async function deleteSweep(stored: string): Promise<void> {
  if (stored === id) {
    cancel();
    useSweep.setState({ sweep: null, finished: [] });
    setState({ sweepLink: null });
  }
  await dropSweep(stored);
}

export async function importSweeps(files: File[]): Promise<void> {
  const read = files.map(async (file) => ({ name: file.name, saved: await readFile(file, readSweepFile) }));
  const { sweep, finished } = mergeSweeps(await Promise.all(read));
  goTo('sweeps');
  await openSweep(sweep, finished);
}

export function exportSweep(format: 'csv' | 'json'): void {
  const { sweep, ...state } = useSweep.getState();
  if (!sweep) return;
  const finished = ownRuns({ sweep, ...state });
  download(
    sweepTitle(sweep),
    format,
    format === 'csv' ? sweepCsv(sweep, finished) : writeSweepFile({ sweep, shard: null, finished }),
  );
}

/** The run of one seed, beside the run that it is paired with. */
export const openRun = (sweep: Sweep, cell: Cell, seed = 0): void =>
  attempt(async () => {
    const cells = cell.baseline === null ? [cell] : [cellsOf(sweep)[cell.baseline], cell];
    const configs = cells.map((each) => configOf(sweep, each, seed));
    setState({ scope: null });
    goTo('playground');
    await loadUnasked({ configs, preset: sweep.preset, engine: getState().experiment.engine }, true);
  });
