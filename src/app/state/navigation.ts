/**
 * Keeps the page and the browser's history in step. Each view, step of a lesson and experiment has an entry, which
 * names its save: so Back and reload go on from where the runs were, and the same address in a new tab starts afresh.
 */
import { type Address, addressOf, readAddress, type TabState, tabState } from './address';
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

/** How many addresses are being followed. Until that is done, a reload must find the address as it was. */
let following = 0;
/** The gesture that made the present entry. */
let entryGesture = '';
let writing: ReturnType<typeof setTimeout> | undefined;

function writeAddress(isMove = false): void {
  clearTimeout(writing);
  const state = getState();
  const { view, layers, overlays, curveOptions, scope, saveId, refusal } = state;
  const link = refusal?.link ?? ((state.place === 'sweeps' && state.sweepLink) || linkSoFar());
  const entry: TabState = { ...tabState(), autosave: saveId, look: { view, layers, overlays, curveOptions, scope } };
  // An embedded page shares its history with the slides around it.
  const isNew = isMove && entryGesture !== currentGesture() && !state.embed;
  if (isMove) entryGesture = currentGesture();
  history[isNew ? 'pushState' : 'replaceState'](entry, '', addressOf(link, state));
}

/** Resolves to false if the entry has no save, or no longer. */
async function restore({ autosave: saveId, look: looked }: TabState): Promise<boolean> {
  if (!saveId || getState().embed) return false;
  if (saveId === getState().saveId) return true;
  if (!(await (await autosave()).restore(saveId))) return false;
  if (looked) setState({ ...looked, view: getState().view });
  if (looked) look({ ...looked.view, iteration: null });
  return true;
}

async function open(
  { experiment, sweep, paused, damage, options: { place, lesson } }: Address,
  tab: TabState,
): Promise<void> {
  // A link that is typed over a lesson's address leaves the lesson.
  if (lesson && (tab.look || !getState().frame)) return (await import('../lessons/actions')).openNamed(lesson, paused);
  setState({ lesson: null, watched: null });
  show(place);
  const isRestored = await restore(tab).catch(complain);
  if (!isRestored && damage) throw damage;
  if (!isRestored && sweep) await (await import('../sweep/actions')).followLink(sweep);
  else if (!isRestored) await loadUnasked(experiment, !paused && place === 'playground');
  if (tab.sweep) await (await import('../sweep/actions')).restore(tab.sweep);
}

/** Nothing else runs in a link's place. Runs that are open stay, unless the link only waits for a file. */
async function fail({ experiment, link, sweep, damage, options }: Address, error: unknown): Promise<void> {
  const { missing } = experiment;
  const text = missing ? messageOf(error) : `${FAILURE} ${messageOf(error).replace(FAILURE, '').trim()}`;
  setState({ lesson: null, watched: null, ...(sweep === getState().sweepLink && { sweepLink: null }) });
  if (getState().frame && !missing) return complain(text);
  await refuse({ text, link, isRead: !damage && !sweep && !options.lesson }, experiment);
}

async function follow(address: Address): Promise<void> {
  clearTimeout(writing);
  following++;
  await open(address, tabState())
    .catch((error) => fail(address, error))
    .finally(() => following--);
  if (following === 0) writeAddress();
}

function keepAddress(state: State, before: State): void {
  const differs = (key: keyof State): boolean => state[key] !== before[key];
  if (state.theme) document.documentElement.dataset.theme = state.theme;
  if (following > 0) return;
  if ((['experiment', 'saveId', 'place', 'lesson', 'sweepLink'] as const).some(differs))
    attempt(() => writeAddress(true));
  else if ((['settings', 'theme', 'view', 'layers', 'overlays', 'curveOptions', 'scope'] as const).some(differs)) {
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
  await follow(opening);
}
