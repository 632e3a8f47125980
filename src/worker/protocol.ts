/** What the page and the training worker say to each other. */
import type { EngineName } from '../engine/contract';
import type { Curve } from '../train/history';
import type { Picture, View } from '../pictures/picture';
import type { RunSource, SavedRun } from '../train/run';
import type { Settings } from '../train/settings';
import type { Change, Phase, Stop } from '../train/state';

export type { AdversaryPicture, Grid, Picture, TermPicture, View } from '../pictures/picture';

export type EngineChoice = EngineName | 'auto';

export interface EngineStatus {
  name: EngineName;
  /** What it runs on, such as "WebAssembly SIMD, 2 threads" or "Google SwiftShader (software)". */
  detail: string;
  /** Why this is not the engine that was asked for, or why `auto` passed WebGPU over. */
  notice: string | null;
}

export interface RunFrame {
  /** Where training is, whichever snapshot the picture shows. */
  iteration: number;
  seconds: number;
  /** Lately, and for each of the run's own `seconds`: runs that share a core take turns. */
  iterationsPerSecond: number;
  /** The phase that a single step or slow motion ran last; null at full speed. */
  phase: Phase | null;
  stop: Stop | null;
  changes: Change[];
  /** By the names of `Log.series`, and `nrmse`. */
  curves: Record<string, Curve>;
  /** Why there is no reference, if there is none. */
  referenceNotice: string | null;
  picture: Picture;
}

export interface Frame {
  engine: EngineStatus;
  /** False once paused, or when every run has stopped. */
  playing: boolean;
  /** The iterations that the timeline can show, ascending. */
  snapshots: number[];
  runs: RunFrame[];
}

export interface SessionListener {
  /**
   * Resolves when the page has taken the frame. It may answer with the milliseconds of training that showing a frame
   * displaces, and then gets as many frames as the drawing budget allows for that too.
   */
  frame(frame: Frame): Promise<number | void>;
  /** Training has stopped for a reason that no call can report, such as a lost device or a crashed worker. */
  failure(message: string): void;
}

/** Up to six runs of one problem that advance in step. */
export interface SessionPort {
  /**
   * Replaces the runs, paused, and resolves to their first frame; no frame of the previous runs follows that. If it
   * rejects, with a message for the user, the previous runs are as they were. One call at a time.
   */
  load(runs: RunSource[], engine: EngineChoice, view: View): Promise<Frame>;
  play(): Promise<void>;
  /** Answers within 100 ms, however long an iteration takes. */
  pause(): Promise<void>;
  /** Pauses and runs one iteration, or one phase of it while a run is adversarial. */
  step(): Promise<void>;
  /** In slow motion, playing is a `step` every 600 ms. */
  setSlowMotion(slow: boolean): Promise<void>;
  /** Changes live settings of one run from its next iteration on. A stopped run whose rule no longer holds can go on. */
  change(run: number, settings: Partial<Settings>): Promise<void>;
  look(view: View): Promise<void>;
  /** The runs as of their last whole batch, or as the timeline has them at an iteration. It never waits for training. */
  save(iteration?: number | null): Promise<SavedRun[]>;
}
