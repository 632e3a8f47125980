/** Opens the page's first experiment, and from then on keeps the address and the experiment in step. */
import { addressOf, type Address, defaultExperiment, readAddress, tabState } from './address';
import { loadUnasked } from './edit';
import { writeLink } from '../../formats/link';
import { keepRecovering } from './recovery';
import { load, experimentSoFar } from './session';
import { attempt, complain, getState, messageOf, opening, setState, type State, useStore } from './store';

const FAILURE = 'The link cannot be opened.';

/** `readLink` starts its messages with the same words; a refusal of the runs does not. */
const linkFailure = (error: unknown): string => `${FAILURE} ${messageOf(error).replace(FAILURE, '').trim()}`;

async function follow({ experiment, sweep, paused, damage, options: { place, lesson } }: Address): Promise<void> {
  const play = !paused && place === 'playground';
  try {
    if (lesson && !getState().frame) return await (await import('../lessons/actions')).openNamed(lesson, paused);
    if (damage) throw damage;
    if (sweep) return await (await import('../sweep/actions')).followLink(sweep);
    setState({ place, lesson: null, watched: null });
    await loadUnasked(experiment, play);
  } catch (error) {
    setState({ lesson: null, watched: null, ...(sweep === getState().sweepLink && { sweepLink: null }) });
    if (getState().frame) writeAddress();
    else await load(defaultExperiment(), { play });
    complain(linkFailure(error));
  }
}

function writeAddress(): void {
  const state = getState();
  const link = (state.place === 'sweeps' && state.sweepLink) || writeLink(experimentSoFar());
  history.replaceState(history.state, '', addressOf(link, state));
}

function keepAddress(): void {
  let writing: ReturnType<typeof setTimeout> | undefined;
  useStore.subscribe((state, before) => {
    if (state.theme) document.documentElement.dataset.theme = state.theme;
    const differs = (key: keyof State): boolean => state[key] !== before[key];
    const isNew = (['experiment', 'place', 'lesson', 'sweepLink'] as const).some(differs);
    if (!isNew && !differs('settings') && !differs('theme')) return;
    // Browsers limit how often the address may change, and a drag would exceed that.
    clearTimeout(writing);
    if (isNew) attempt(writeAddress);
    else writing = setTimeout(() => attempt(writeAddress), 300);
  });
  addEventListener('hashchange', () => attempt(() => follow(readAddress())));
}

export async function start(): Promise<void> {
  const { embed, theme, lesson } = opening.options;
  const before = tabState();
  keepAddress();
  keepRecovering();
  if (theme) document.documentElement.dataset.theme = theme;
  if (embed) return follow(opening);

  const autosave = import('../storage/autosave');
  const restored = before.autosave && !lesson && (await (await autosave).restore(before.autosave).catch(complain));
  const opened = restored ? undefined : follow(opening);
  (await autosave).keepSaving();
  await opened;
  if (before.sweep && !lesson) await (await import('../sweep/actions')).restore(before.sweep);
}
