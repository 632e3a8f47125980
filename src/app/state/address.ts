/** The page's address: the experiment is in the hash (or typed into the query), the page's own options in the query. */
import { BUILTIN_PROBLEMS } from '../../problem/builtin';
import { openingExperiment } from '../../study/experiment';
import { readLink } from '../../study/link';
import { checkPlan, type Plan, planOf } from './plan';

export type Theme = 'light' | 'dark';

export interface PageOptions {
  embed: boolean;
  /** Parts of the page, or single settings, by name. */
  hidden: string[];
  /** Null follows the system. */
  theme: Theme | null;
}

export interface Address {
  options: PageOptions;
  paused: boolean;
  plan: Plan;
  /** What is wrong with the link, in which case `plan` is the default one. */
  damage: Error | null;
}

const PAGE_KEYS = ['embed', 'hide', 'theme', 'paused'];

export const defaultPlan = (): Plan => planOf(openingExperiment(BUILTIN_PROBLEMS.burgers));

const parameters = (): URLSearchParams => new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);

function readPlan(): Pick<Address, 'plan' | 'damage'> {
  const link = [location.hash, location.search]
    .map((part) => part.slice(1))
    .find((part) => [...new URLSearchParams(part).keys()].some((key) => !PAGE_KEYS.includes(key)));
  try {
    const plan = link ? planOf(readLink(link)) : defaultPlan();
    checkPlan(plan);
    return { plan, damage: null };
  } catch (error) {
    return { plan: defaultPlan(), damage: error as Error };
  }
}

export function readAddress(): Address {
  const given = parameters();
  const isOn = (key: string): boolean => given.has(key) && !['0', 'false'].includes(given.get(key) ?? '');
  const theme = given.get('theme');
  return {
    ...readPlan(),
    paused: isOn('paused'),
    options: {
      embed: isOn('embed'),
      hidden: given.get('hide')?.split(',') ?? [],
      theme: theme === 'light' || theme === 'dark' ? theme : null,
    },
  };
}

export function addressOf(link: string, { embed, hidden, theme }: Partial<PageOptions> = {}): string {
  const query = [
    embed && 'embed',
    hidden?.length && `hide=${hidden.map(encodeURIComponent)}`,
    theme && `theme=${theme}`,
  ]
    .filter(Boolean)
    .join('&');
  return `${location.origin}${location.pathname}${query && `?${query}`}#${link}`;
}
