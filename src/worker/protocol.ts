/** What the page and the training worker say to each other. */
import type { EngineName } from '../engine/contract';
import type { Curve } from '../train/history';
import type { Picture, View } from '../pictures/picture';
import type { SavedRun } from '../formats/runFile';
import type { Settings } from '../train/settings';
import type { Change, Phase, RunConfig, Stop } from '../train/state';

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
  /** Where training is, whichever moment the picture shows. */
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
  moments: number[];
  runs: RunFrame[];
}

export interface SessionListener {
  /**
   * Frames of an experiment that has been replaced never arrive. The page may answer with the milliseconds of training
   * that showing a frame displaces, and then gets as many frames as the drawing budget allows for that too.
   */
  frame(frame: Frame): number | void;
  /** Training has stopped for a reason that no call can report, such as a lost device or a crashed worker. */
  failure(message: string): void;
}

/** Up to six runs of one problem that advance in step. */
export interface Session {
  /**
   * Replaces the runs, paused, and sends their first frame. If it rejects, with a message for the user, the previous
   * runs are as they were. A call that a later one overtakes resolves without effect.
   */
  load(runs: (RunConfig | SavedRun)[], engine: EngineChoice, view: View): Promise<void>;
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
  /** The runs as of their last whole batch. It neither waits for training nor disturbs it. */
  save(): Promise<SavedRun[]>;
}
