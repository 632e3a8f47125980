/**
 * Keeps the page and the browser's history in step. Each view, step of a lesson and experiment has an entry, which
 * names its save: so Back and reload go on from where the runs were, and the same address in a new tab starts afresh.
 */
import {
  type Address,
  addressOf,
  defaultExperiment,
  type LessonPosition,
  readAddress,
  runningSweeps,
  type TabState,
  tabState,
} from './address';
import { loadUnasked } from './edit';
import { currentGesture } from './gesture';
import { refuse } from './load';
import { look } from './look';
import { expireNotices } from './notices';
import { show } from './place';
import { keepRecovering } from './recovery';
import { linkSoFar } from './session';
import { attempt, complain, getState, messageOf, opening, setState, type State, useStore } from './store';

const FAILURE = 'The link cannot be opened.';

const autosave = (): Promise<typeof import('../storage/autosave')> => import('../storage/autosave');

const sweeps = (): Promise<typeof import('../sweep/open')> => import('../sweep/open');

/** How many moves are under way. Until they are done, a reload must find the address as it was. */
let moving = 0;
/** Whether the latest of them needs an entry, which it has already if it came from the address. */
let needsEntry = false;
/** The gesture that made the present entry. */
let entryGesture = '';
let writing: ReturnType<typeof setTimeout> | undefined;

function writeAddress(isMove = false): void {
  clearTimeout(writing);
  const state = getState();
  const { view, layers, overlays, curveOptions, scope, saveId, refusal, lesson, sweepLink } = state;
  const link = (state.place === 'sweeps' && (lesson?.sweepLink ?? sweepLink)) || (refusal?.link ?? linkSoFar());
  const entry: TabState = {
    autosave: saveId,
    look: { view, layers, overlays, curveOptions, scope },
    sweepLink,
    runningSweeps,
  };
  // An embedded page shares its history with the slides around it.
  const isNew = isMove && entryGesture !== currentGesture() && !state.embed;
  if (isMove) entryGesture = currentGesture();
  // It has no save either, so only its address can keep a reload from training.
  const paused = state.embed && opening.paused;
  history[isNew ? 'pushState' : 'replaceState'](entry, '', addressOf(link, { ...state, paused }));
}

/** Resolves to false if the entry has no save, or no longer. */
async function restore({ autosave: saveId, look: looked }: TabState): Promise<boolean> {
  if (!saveId || getState().embed) return false;
  if (saveId === getState().saveId) return true;
  if (!(await (await autosave()).restore(saveId))) return false;
  if (looked) setState({ ...looked, view: getState().view });
  if (looked) look({ ...looked.view, iteration: null });
  if (getState().place !== 'playground') setState({ notice: null });
  return true;
}

const hasRuns = ({ frame, refusal }: State): boolean => frame !== null || refusal !== null;

async function openLesson(
  lesson: LessonPosition,
  { experiment, link, sweep, damage, paused }: Address,
  tab: TabState,
): Promise<void> {
  // The page has written this entry, so its link has what the step's controls did.
  const left =
    !tab.look || !link || damage || experiment.missing ? undefined : sweep ? { sweepLink: sweep } : { experiment };
  await (await import('../lessons/actions')).openStep(lesson, { paused, left });
  if (!getState().frame && !(await restore(tab).catch(complain))) await loadUnasked(defaultExperiment(), false);
}

async function openExperiment(
  { experiment, sweep, paused, damage, options: { place } }: Address,
  tab: TabState,
): Promise<void> {
  setState({ lesson: null, watched: null });
  show(place);
  if (await restore(tab).catch(complain)) return;
  if (damage) throw damage;
  // A sweep's link says nothing of the playground, which keeps its runs.
  if (!sweep || !hasRuns(getState())) await loadUnasked(experiment, !paused && place === 'playground');
}

async function open(address: Address, tab: TabState): Promise<void> {
  const { place, lesson, measure } = address.options;
  // A link that is typed over a lesson's address leaves the lesson.
  const isLesson = lesson !== null && (tab.look || !getState().frame);
  const { sweepLink } = getState();
  await (isLesson ? openLesson(lesson, address, tab) : openExperiment(address, tab));
  if (place === 'sweeps') setState({ measure });
  if (getState().sweepLink !== sweepLink) return; // the user has opened another meanwhile
  const wanted = place === 'sweeps' && !isLesson ? address.sweep : (sweepLink ?? tab.sweepLink ?? null);
  if (wanted !== sweepLink) await (await sweeps()).followLink(wanted);
}

/** Nothing else runs in a link's place. Runs that are open stay, unless the link only waits for a file. */
async function fail({ experiment, link, sweep, damage, options }: Address, error: unknown): Promise<void> {
  const { missing } = experiment;
  const text = missing ? messageOf(error) : `${FAILURE} ${messageOf(error).replace(FAILURE, '').trim()}`;
  setState({ lesson: null, watched: null });
  if (getState().frame && !missing) return complain(text);
  show('playground');
  await refuse({ text, link, isRead: !damage && !sweep && !options.lesson }, experiment);
}

/** Whatever `move` does on its way has one entry, which is written when it is done. */
export async function asOneMove(move: () => Promise<void>, isFromAddress = false): Promise<void> {
  clearTimeout(writing);
  moving++;
  needsEntry = !isFromAddress;
  await move().finally(() => moving--);
  if (moving === 0) writeAddress(needsEntry);
}

const follow = (address: Address): Promise<void> =>
  asOneMove(() => open(address, tabState()).catch((error) => fail(address, error)), true);

/** Follows a link to this page without loading it again, which would interrupt its sweeps. */
export function visit(address: string): Promise<void> {
  history.pushState({ runningSweeps } satisfies TabState, '', address);
  scrollTo(0, 0);
  return follow(readAddress());
}

function keepAddress(state: State, before: State): void {
  const differs = (key: keyof State): boolean => state[key] !== before[key];
  if (state.theme) document.documentElement.dataset.theme = state.theme;
  if (moving > 0) return;
  if ((['experiment', 'saveId', 'place', 'lesson', 'sweepLink'] as const).some(differs))
    attempt(() => writeAddress(true));
  else if (
    (['settings', 'theme', 'measure', 'view', 'layers', 'overlays', 'curveOptions', 'scope'] as const).some(differs)
  ) {
    // Browsers limit how often the address may change, and a drag would exceed that.
    clearTimeout(writing);
    writing = setTimeout(() => attempt(writeAddress), 300);
  }
}

export async function start(): Promise<void> {
  const { theme } = opening.options;
  if (theme) document.documentElement.dataset.theme = theme;
  useStore.subscribe(keepAddress);
  expireNotices();
  keepRecovering();
  addEventListener('popstate', () => attempt(() => follow(readAddress())));
  if (!opening.options.embed) attempt(async () => (await autosave()).keepSaving());
  const interrupted = runningSweeps;
  await follow(opening);
  if (interrupted.length > 0) attempt(async () => (await sweeps()).resumeSweeps(interrupted));
}
