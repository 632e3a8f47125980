/** What the page and the training worker say to each other. */
import type { EngineName } from '../engine/contract';
import type { Points, Samples } from '../problem/problem';
import type { Curve } from '../study/history';
import type { SavedRun } from '../study/runFile';
import type { Settings } from '../train/settings';
import type { Change, Phase, Recipe, Score, Stop } from '../train/state';

export type EngineChoice = EngineName | 'auto';

export interface EngineStatus {
  name: EngineName;
  /** What it runs on, such as "WebAssembly SIMD, 2 threads" or "Google SwiftShader (software)". */
  detail: string;
  /** Why this is not the engine that was asked for, or why `auto` passed WebGPU over. */
  notice: string | null;
}

/** What the page is looking at. */
export interface View {
  /** The coordinates across and up each field. A problem of one coordinate has [0, 0], and fields one cell high. */
  axes: [number, number];
  /** A point of the domain's box, a value for each coordinate. The slice and the cut pass through it. */
  through: number[];
  /** The coordinate that varies along the cut: one of `axes`. */
  cutAxis: number;
  /** An index into the unknowns followed by the outputs. */
  field: number;
  /** Whether the residual field is on show. It costs several times what the others do. */
  residual: boolean;
  /** Shows the latest kept moment at or before this iteration; null follows training. */
  iteration: number | null;
}

/** Values at the centres of columns × rows cells, row 0 at the lower edge. NaN outside the domain. */
export interface Grid {
  columns: number;
  rows: number;
  values: Float32Array;
}

export interface TermPicture {
  /** How many points the term has. */
  count: number;
  /** All of them, or an even subset of 4,096. The two arrays below run parallel to it. */
  points: Points;
  /** s_n, the sum of the squared residual components. A point is EL where s_n ≤ e. */
  squaredResiduals: Float32Array;
  /** log(N·ω); null for a term without point weights. */
  logWeights: Float32Array | null;
}

export interface AdversaryPicture {
  /** D's verdict on each labelled sample, and on the generator's value at the same point. */
  real: Float32Array;
  generated: Float32Array;
  /** The generator's values at the labelled points, a column for each unknown. */
  generatedValues: Float32Array[];
  /** D over (position along the cut, value of `unknown`), the other unknowns at the generator's values. */
  landscape: Grid;
  unknown: number;
  valueRange: [number, number];
}

/** One run at one moment, as seen through a view. */
export interface Picture {
  view: View;
  iteration: number;
  seconds: number;
  /** Those in force at that moment. */
  settings: Settings;
  /** The unweighted L_PINN, and ρ for each term (NaN without PW), as last logged at that moment. */
  loss: number;
  rho: number[];
  generatorLoss: number;
  discriminatorLoss: number;
  score: Score | null;
  found: number[];
  prediction: Grid;
  reference: Grid | null;
  /** The equation's residual: signed if it has one component, else the norm. Null unless the view asks for it. */
  residual: Grid | null;
  cut: { positions: Float64Array; prediction: Float32Array; reference: Float32Array | null };
  terms: TermPicture[];
  labelled: Samples | null;
  adversary: AdversaryPicture | null;
}

export interface RunFrame {
  /** Where training is, whichever moment the picture shows. */
  iteration: number;
  seconds: number;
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
  /** Frames of an experiment that has been replaced never arrive. */
  frame(frame: Frame): void;
  /** Training has stopped for a reason that no call can report, such as a lost device or a crashed worker. */
  failure(message: string): void;
}

/** Up to six runs of one problem that advance in step. */
export interface Session {
  /**
   * Replaces the runs, paused, and sends their first frame. If it rejects, with a message for the user, the previous
   * runs are as they were. A call that a later one overtakes resolves without effect.
   */
  load(runs: (Recipe | SavedRun)[], engine: EngineChoice, view: View): Promise<void>;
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
  save(): Promise<SavedRun[]>;
}
