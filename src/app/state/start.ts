/** Opens the page's first experiment, and from then on keeps the address and the experiment in step. */
import { addressOf, type Address, defaultPlan, readAddress } from './address';
import { isHeavy, linkOf } from './plan';
import { load, planSoFar } from './session';
import { attempt, complain, getState, messageOf, opening, useStore } from './store';

const FAILURE = 'The link cannot be opened.';

/** `readLink` starts its messages with the same words; a refusal of the runs does not. */
const linkFailure = (error: unknown): string => `${FAILURE} ${messageOf(error).replace(FAILURE, '').trim()}`;

async function follow({ plan, paused, damage }: Address): Promise<void> {
  try {
    if (damage) throw damage;
    const heavy = isHeavy(plan);
    const notice = heavy ? 'This link asks for heavy work, so it opens paused. Press play to start.' : undefined;
    await load(plan, { play: !paused && !heavy, notice });
  } catch (error) {
    if (getState().frame) writeAddress();
    else await load(defaultPlan(), { play: !paused });
    complain(linkFailure(error));
  }
}

function writeAddress(): void {
  history.replaceState(history.state, '', addressOf(linkOf(planSoFar()), getState()));
}

export async function start(): Promise<void> {
  let writing: ReturnType<typeof setTimeout> | undefined;
  useStore.subscribe((state, before) => {
    if (state.theme) document.documentElement.dataset.theme = state.theme;
    if (state.settings === before.settings && state.theme === before.theme) return;
    // Browsers limit how often the address may change, and a drag would exceed that.
    clearTimeout(writing);
    if (state.plan !== before.plan) attempt(writeAddress);
    else writing = setTimeout(() => attempt(writeAddress), 300);
  });
  addEventListener('hashchange', () => attempt(() => follow(readAddress())));
  if (opening.options.theme) document.documentElement.dataset.theme = opening.options.theme;
  if (opening.options.embed) return follow(opening);

  const autosave = import('../keep/autosave');
  const restored = history.state?.autosave && (await (await autosave).restore().catch(complain));
  const opened = restored ? undefined : follow(opening);
  (await autosave).keepSaving();
  return opened;
}
