/** The page's address: the experiment is in the hash (or typed into the query), the page's own options in the query. */
import { BUILTIN_PROBLEMS } from '../../problem/builtin';
import { type Experiment, openingExperiment, problemOf } from '../../experiment/experiment';
import { isSweepLink, PAGE_KEYS, readLink } from '../../formats/link';
import type { State } from './store';

export type Theme = 'light' | 'dark';

export const PLACES = ['playground', 'lessons', 'sweeps', 'results'] as const;
export type Place = (typeof PLACES)[number];

export interface LessonPosition {
  name: string;
  /** Counts from 0. */
  step: number;
  /** Whether Try it has been pressed. */
  tried: boolean;
  /** That of the step's sweep, while it is on show. */
  sweepLink?: string;
}

export interface PageOptions {
  place: Place;
  lesson: LessonPosition | null;
  /** What a sweep's cells are compared on; null takes the leading measure. */
  measure: string | null;
  embed: boolean;
  /** Parts of the page, or single settings, by name. */
  hidden: string[];
  /** Null follows the system. */
  theme: Theme | null;
}

export interface Address {
  options: PageOptions;
  paused: boolean;
  experiment: Experiment;
  /** The part of the address that names the experiment. */
  link: string;
  /** The link, if it is that of a sweep, in which case `experiment` is the default one. */
  sweep: string | null;
  /** Why the link cannot be read, in which case `experiment` is the default one. */
  damage: Error | null;
}

export const defaultExperiment = (): Experiment => openingExperiment(BUILTIN_PROBLEMS.burgers);

const parameters = (): URLSearchParams => new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);

function readExperiment(): Pick<Address, 'experiment' | 'link' | 'sweep' | 'damage'> {
  const parts = [location.hash, location.search].map((part) => part.slice(1));
  const link =
    parts.find((part) => [...new URLSearchParams(part).keys()].some((key) => !PAGE_KEYS.includes(key))) ?? '';
  const sweep = isSweepLink(link) ? link : null;
  try {
    const experiment = link && !sweep ? readLink(link) : defaultExperiment();
    problemOf(experiment);
    return { experiment, link, sweep, damage: null };
  } catch (error) {
    return { experiment: defaultExperiment(), link, sweep, damage: error as Error };
  }
}

export function readAddress(): Address {
  const given = parameters();
  const isOn = (key: string): boolean => given.has(key) && !['0', 'false'].includes(given.get(key) ?? '');
  const theme = given.get('theme');
  const lesson = given.get('lesson');
  const linked = readExperiment();
  return {
    ...linked,
    paused: isOn('paused'),
    options: {
      place: linked.sweep ? 'sweeps' : (PLACES.find((place) => place === given.get('view')) ?? 'playground'),
      lesson: lesson ? { name: lesson, step: (Number(given.get('step')) || 1) - 1, tried: isOn('tried') } : null,
      measure: given.get('measure'),
      embed: isOn('embed'),
      hidden: given.get('hide')?.split(',') ?? [],
      theme: theme === 'light' || theme === 'dark' ? theme : null,
    },
  };
}

export function addressOf(
  link: string,
  {
    place = 'playground',
    lesson,
    measure,
    embed,
    hidden,
    theme,
    paused,
  }: Partial<PageOptions & Pick<Address, 'paused'>> = {},
): string {
  const query = [
    lesson
      ? `lesson=${encodeURIComponent(lesson.name)}&step=${lesson.step + 1}`
      : place !== 'playground' && `view=${place}`,
    lesson?.tried && 'tried',
    place === 'sweeps' && measure && `measure=${encodeURIComponent(measure)}`,
    embed && 'embed',
    paused && 'paused',
    hidden?.length && `hide=${hidden.map(encodeURIComponent)}`,
    theme && `theme=${theme}`,
  ]
    .filter(Boolean)
    .join('&');
  return `${location.origin}${location.pathname}${query && `?${query}`}#${link}`;
}

export type Look = Pick<State, 'view' | 'layers' | 'overlays' | 'curveOptions' | 'scope'>;

/** What the tab's history entry holds, so that a reload goes on with this tab's work and no other's. */
export interface TabState {
  autosave?: string | null;
  /** What the page was looking at. */
  look?: Look;
  /** The link of the user's sweep on show, whichever view the address is of. */
  sweepLink?: string | null;
  /** The links of the sweeps that are training. */
  runningSweeps?: string[];
}

export const tabState = (): TabState => history.state ?? {};

/** They belong to the tab, so Back and Forward leave them as they are. */
export let runningSweeps = tabState().runningSweeps ?? [];

export function noteRunningSweeps(links: string[]): void {
  runningSweeps = links;
  history.replaceState({ ...tabState(), runningSweeps }, '');
}
