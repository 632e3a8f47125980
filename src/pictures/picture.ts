/** A run as the page draws it. Everything here survives `structuredClone`. */
import type { Points, Samples } from '../problem/problem';
import type { Settings } from '../train/settings';
import type { Score } from '../train/state';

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
  /** Shows the latest snapshot at or before this iteration; null follows training. */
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
  squaredResiduals: Float64Array;
  /** log(N·ω); null for a term without point weights. */
  logWeights: Float32Array | null;
}

export interface AdversaryPicture {
  /** D's output for each labelled sample, and for the generator's value at the same point. */
  real: Float32Array;
  generated: Float32Array;
  /** The generator's values at the labelled points, a column for each unknown. */
  generatedValues: Float32Array[];
  /** D over (position along the cut, value of `unknown`), the other unknowns at the generator's values. */
  landscape: Grid;
  unknown: number;
  valueRange: [number, number];
}

/** One run at one snapshot, as seen through a view. */
export interface Picture {
  view: View;
  iteration: number;
  seconds: number;
  /** Those in force at that iteration. */
  settings: Settings;
  /** The unweighted L_PINN at these weights. */
  loss: number;
  /** L_G and L_D, as last logged. */
  generatorLoss: number;
  discriminatorLoss: number;
  /** While training plays at full speed, the latest one taken, which may be a little older than the picture. */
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
