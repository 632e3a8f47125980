/** Everything that the page shows, in one store. Views read it; the modules beside this one change it. */
import { create } from 'zustand';
import type { Problem } from '../../problem/problem';
import type { Curve } from '../../train/history';
import type { LAYERS, OVERLAYS } from '../../lessons/views';
import { isWeighted, type Settings } from '../../train/settings';
import type { Frame, View } from '../../worker/protocol';
import { type PageOptions, readAddress } from './address';
import { labelsOf, type Plan, problemOf } from './plan';
import { openingView } from './slice';

export type Layer = (typeof LAYERS)[number];
export type Overlay = (typeof OVERLAYS)[number];

/** A figure to open large. */
export type Subject =
  | { kind: 'field'; run: number; layer: Layer }
  | { kind: 'histogram' | 'rho'; run: number; term: number }
  | { kind: 'conditions' | 'verdicts' | 'landscape'; run: number }
  | { kind: 'cut' | 'curves' };

export interface CurveOptions {
  losses: 'total' | 'terms' | 'adversarial';
  against: 'iteration' | 'seconds';
}

export interface State extends PageOptions {
  /** What the worker is running. */
  plan: Plan;
  /** What it has been asked to run instead, until it answers. */
  requested: Plan | null;
  problem: Problem;
  /** Each run's settings now, with the changes that the worker has yet to record. */
  settings: Settings[];
  labels: string[];
  frame: Frame | null;
  /** The curves of the runs that the last restart replaced. */
  ghosts: Record<string, Curve>[];
  view: View;
  slow: boolean;
  /** The run that the controls apply to; null is all of them. */
  scope: number | null;
  layers: Layer[];
  overlays: Overlay[];
  /** Where the pointer is in the fields, as shares of their width and height. */
  probe: [number, number] | null;
  curveOptions: CurveOptions;
  enlarged: Subject | null;
  dialog: 'share' | 'library' | 'editor' | null;
  /** Files that the editor is to open. */
  dropped: File[];
  /** That of the sweep on show. */
  sweepLink: string | null;
  /** In a lesson, the only views that are on show. */
  watched: string[] | null;
  notice: { text: string; error: boolean } | null;
}

/** What suits these runs, until the user chooses. Beyond two runs there is room for three layers. */
export function layersFor({ configs }: Plan): Layer[] {
  const weighted = configs.some(({ settings }) => isWeighted(settings));
  if (configs.length <= 2) return ['prediction', 'reference', 'error', weighted ? 'weights' : 'residual'];
  return weighted ? ['prediction', 'error', 'weights'] : ['prediction', 'reference', 'error'];
}

export const opening = readAddress();
const problem = problemOf(opening.plan);

export const useStore = create<State>(() => ({
  ...opening.options,
  plan: opening.plan,
  requested: null,
  problem,
  settings: opening.plan.configs.map((config) => config.settings),
  labels: labelsOf(opening.plan),
  frame: null,
  ghosts: [],
  view: openingView(problem),
  slow: false,
  scope: null,
  layers: layersFor(opening.plan),
  overlays: ['labelled'],
  probe: null,
  curveOptions: { losses: 'total', against: 'iteration' },
  enlarged: null,
  dialog: null,
  dropped: [],
  sweepLink: opening.sweep,
  watched: null,
  notice: null,
}));

export const { getState, setState } = useStore;

export const tell = (text: string): void => setState({ notice: { text, error: false } });

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export const complain = (error: unknown): void => setState({ notice: { text: messageOf(error), error: true } });

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
  void (async () => action())().catch(complain);
}

export const toggled = <T>(list: readonly T[], item: T): T[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
