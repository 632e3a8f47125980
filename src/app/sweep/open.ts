/** Opens sweeps, from the form, links, saves and files. None of this touches the playground's runs, or stops a sweep. */
import type { MissingFile } from '../../experiment/experiment';
import { checksumOfSamples } from '../../formats/checksum';
import { checkSweep, type Finished, joinRuns } from '../../sweep/sweep';
import { mergeSweeps, readSweepFile } from '../../sweep/sweepFile';
import { type LinkedSweep, readSweepLink } from '../../sweep/sweepLink';
import type { OwnSamples } from '../../train/state';
import { goTo } from '../state/place';
import { getState, setState, tell } from '../state/store';
import { askToPersist, orNone } from '../storage/saver';
import { readFile } from '../ui/readFile';
import { deleteSave, idOf, makeRoom, runsOf, saveSweep, type SweepSave, sweepSaves } from './storage';
import { type Definition, linkOf, sweepWith, updateSweep, useSweeps } from './store';
import { cancel, keep, run } from './training';

/** A sweep that names no engine takes the one that the playground is using, and keeps it from then on. */
export const withEngine = ({ sweep, engine }: Pick<LinkedSweep, 'sweep' | 'engine'>): Definition => ({
  sweep,
  engine: engine === 'auto' ? (getState().frame?.engine.name ?? 'cpu') : engine,
});

/** A sweep that is training keeps the number of seeds that it is training. */
export function addRuns(id: string, { sweep, engine }: Definition, runs: Finished[]): void {
  const { status = 'idle', finished = [] } = sweepWith(id) ?? {};
  const definition = status === 'idle' && { id, sweep, engine, status, progress: null };
  updateSweep(id, { ...definition, finished: joinRuns(finished, runs) });
}

async function savedDefinitions(): Promise<(Definition & { id: string })[]> {
  const saves = await orNone(sweepSaves);
  return saves.flatMap(({ id, definition }) => (definition instanceof Error ? [] : { id, ...definition }));
}

/** Opens and stores a sweep, with these runs and those that the browser has of it. Resolves to its id. */
async function open(definition: Definition, runs: Finished[] = []): Promise<string> {
  const wanted = idOf(definition);
  const id = (await savedDefinitions()).find((saved) => idOf(saved) === wanted)?.id ?? wanted;
  addRuns(id, definition, joinRuns(await orNone(() => runsOf(id)), runs));
  keep(() => saveSweep(sweepWith(id), runs).then(makeRoom));
  return id;
}

/** Counts what has been asked to be shown, so that a slow opening cannot cover a later one. */
let requests = 0;

function show(own: string | null): void {
  requests++;
  useSweeps.setState({ own, unopened: null, form: null });
  setState({ sweepLink: own && linkOf(sweepWith(own)) });
}

export async function showSweep(definition: Definition, runs: Finished[] = []): Promise<string> {
  const request = ++requests;
  const id = await open(definition, runs);
  if (request === requests) show(id);
  return id;
}

export async function start(definition: Definition): Promise<void> {
  checkSweep(definition.sweep);
  const id = await open(definition);
  if (sweepWith(id).sweep.seeds !== definition.sweep.seeds) {
    cancel(id);
    await open(definition);
  }
  show(id);
  await run(id);
}

const withSamples = (linked: LinkedSweep, wanted: MissingFile, samples: OwnSamples): LinkedSweep => ({
  ...linked,
  sweep: { ...linked.sweep, [wanted.role]: samples },
  missing: linked.missing.filter((other) => other !== wanted),
});

/** What the browser has already need not come from the link: the sweep itself, or data with the same checksum. */
async function readLink(link: string): Promise<LinkedSweep> {
  const definitions = [...Object.values(useSweeps.getState().open), ...(await savedDefinitions())];
  const same = definitions.find((definition) => linkOf(definition) === link);
  const linked = same ? { ...same, missing: [] } : readSweepLink(link);
  const sweeps = definitions.map(({ sweep }) => sweep);
  const known = [...sweeps, ...getState().experiment.configs].flatMap(({ data, reference }) => [data, reference]);
  return linked.missing.reduce((sofar, wanted) => {
    const samples = known.find((each) => each && checksumOfSamples(each) === wanted.checksum);
    return samples ? withSamples(sofar, wanted, samples) : sofar;
  }, linked);
}

async function showLinked(linked: LinkedSweep): Promise<void> {
  if (linked.missing.length === 0) await showSweep(withEngine(linked));
  else useSweeps.setState({ own: null, unopened: linked });
}

/** A link never starts a sweep. One that cannot be opened stays in the address, with the reason on show. */
export async function followLink(link: string | null): Promise<void> {
  if (link === null) return show(null);
  setState({ sweepLink: link });
  await readLink(link)
    .then(showLinked)
    .catch((error: Error) => useSweeps.setState({ own: null, unopened: error }));
}

export const supply = (linked: LinkedSweep, wanted: MissingFile, samples: OwnSamples): Promise<void> =>
  showLinked(withSamples(linked, wanted, samples));

/** After a reload. */
export async function resumeSweeps(links: string[]): Promise<void> {
  for (const link of links) {
    const linked = await readLink(link);
    if (linked.missing.length === 0) void run(await open(withEngine(linked)));
  }
}

export async function openSave({ definition }: SweepSave): Promise<void> {
  if (definition instanceof Error) throw definition;
  await showSweep(definition);
}

export async function deleteSweep({ id, name, title }: SweepSave): Promise<void> {
  cancel(id);
  const restore = await deleteSave(id);
  const [was, wasShown] = [sweepWith(id), useSweeps.getState().own === id];
  if (was) updateSweep(id, { finished: [] });
  if (wasShown) show(null);
  tell(`Deleted ${name || title}.`, async () => {
    await restore();
    if (wasShown) await showSweep(was);
  });
}

export async function importSweeps(files: File[]): Promise<void> {
  const read = files.map(async (file) => ({ name: file.name, saved: await readFile(file, readSweepFile) }));
  const { sweep, finished } = mergeSweeps(await Promise.all(read));
  goTo('sweeps');
  await showSweep(withEngine({ sweep, engine: finished[0]?.outcome.engine ?? 'auto' }), finished);
  void askToPersist();
}
