/** Everything that the page shows, in one store. Views read it; the modules beside this one change it. */
import { create } from 'zustand';
import type { Problem } from '../../problem/problem';
import type { Curve } from '../../train/history';
import type { LAYERS, OVERLAYS } from '../../lessons/views';
import { isWeighted, type Settings } from '../../train/settings';
import type { SavedRun } from '../../train/run';
import type { Frame, View } from '../../worker/protocol';
import { isAborted } from '../../worker/pauseController';
import { type PageOptions, readAddress } from './address';
import { type Experiment, problemOf } from '../../experiment/experiment';
import { labelsOf } from './labels';
import { openingView } from './slice';

export type Layer = (typeof LAYERS)[number];
export type Overlay = (typeof OVERLAYS)[number];

/** A figure to open large. */
export type FigureId =
  | { kind: 'field'; run: number; layer: Layer }
  | { kind: 'histogram' | 'rho'; run: number; term: number }
  | { kind: 'conditions' | 'sampleOutputs' | 'landscape'; run: number }
  | { kind: 'cut' | 'curves' };

export interface CurveOptions {
  losses: 'total' | 'terms' | 'adversarial';
  against: 'iteration' | 'seconds';
}

/** The runs as they were at one time, for going on after a failure, an undo or a reload. */
export interface Copy extends Pick<State, 'saveId' | 'experiment' | 'labels'> {
  runs: SavedRun[];
}

export interface Notice {
  text: string;
  error: boolean;
  /** Takes back what the notice reports. */
  undo?: () => unknown;
  /** An offer to undo that this one has covered. */
  earlier?: Notice;
}

export interface State extends PageOptions {
  /** What the worker is running. */
  experiment: Experiment;
  /** What it has been asked to run instead, until it answers. */
  requested: Experiment | null;
  /** Why nothing is running, if a link could not be followed. `experiment` is the link's if it could be read. */
  refusal: { text: string; link: string; isRead: boolean; isLarge?: boolean } | null;
  /** What the runs are stored under. Null in a lesson, whose many small experiments are not stored. */
  saveId: string | null;
  copy: Copy | null;
  problem: Problem;
  /** Each run's settings now, with the changes that the worker has yet to record. */
  settings: Settings[];
  labels: string[];
  frame: Frame | null;
  /** The curves of the runs that the last restart replaced. */
  previousCurves: Record<string, Curve>[];
  view: View;
  slow: boolean;
  /** The run that the controls apply to; null is all of them. */
  scope: number | null;
  layers: Layer[];
  overlays: Overlay[];
  /** Where the pointer is in the fields, as shares of their width and height. */
  pointer: [number, number] | null;
  curveOptions: CurveOptions;
  enlarged: FigureId | null;
  dialog: 'share' | 'library' | 'editor' | null;
  /** Files that the editor is to open. */
  dropped: File[];
  /** That of the user's sweep on show. */
  sweepLink: string | null;
  /** In a lesson, the only views that are on show. */
  watched: string[] | null;
  notice: Notice | null;
}

/** What suits these runs, until the user chooses. Beyond two runs there is room for three layers. */
export function layersFor({ configs }: Experiment): Layer[] {
  const weighted = configs.some(({ settings }) => isWeighted(settings));
  if (configs.length <= 2) return ['prediction', 'reference', 'error', weighted ? 'weights' : 'residual'];
  return weighted ? ['prediction', 'error', 'weights'] : ['prediction', 'reference', 'error'];
}

export const opening = readAddress();
const problem = problemOf(opening.experiment);
const settings = opening.experiment.configs.map((config) => config.settings);

export const useStore = create<State>(() => ({
  ...opening.options,
  experiment: opening.experiment,
  requested: null,
  refusal: null,
  saveId: null,
  copy: null,
  problem,
  settings,
  labels: labelsOf(opening.experiment, settings),
  frame: null,
  previousCurves: [],
  view: openingView(problem),
  slow: false,
  scope: null,
  layers: layersFor(opening.experiment),
  overlays: ['labelled'],
  pointer: null,
  curveOptions: { losses: 'total', against: 'iteration' },
  enlarged: null,
  dialog: null,
  dropped: [],
  sweepLink: null,
  watched: null,
  notice: null,
}));

export const { getState, setState } = useStore;

/** With `undo`, the notice offers to take back what it reports. */
export const tell = (text: string, undo?: () => unknown): void =>
  setState(({ notice }) => ({ notice: { text, error: false, undo, earlier: undo && notice?.undo && notice } }));

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function complain(error: unknown): void {
  if (!isAborted(error)) setState({ notice: { text: messageOf(error), error: true } });
}

/** Runs something that the user asked for, and shows why if it fails. */
export function attempt(action: () => unknown): void {
  void (async () => action())().catch(complain);
}

export const toggled = <T>(list: readonly T[], item: T): T[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
