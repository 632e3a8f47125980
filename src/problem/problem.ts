/** A problem as the rest of the product sees it, once its text has been read. */
import { type Axes, field } from '../expr/fields';
import { type Expr, variable } from '../expr/graph';

/** Unknown number `index`, or its derivative. Site 1 is the partner of a periodic term's point, on the upper face. */
export const unknown = (index: number, axes: Axes = [], site = 0): Expr => field(`unknown ${index} ${site}`, axes);
/** `problem.constants[index]`. */
export const constant = (index: number): Expr => variable(`constant ${index}`);
/** `problem.found[index]`. */
export const found = (index: number): Expr => variable(`found ${index}`);
/** A component of the normal that points out of the domain. */
export const normal = (axis: number): Expr => variable(`normal ${axis}`);

export interface Coordinate {
  name: string;
  lower: number;
  upper: number;
}

export type Outline =
  { kind: 'disc'; centre: [number, number]; radius: number } | { kind: 'polygon'; vertices: [number, number][] };

/** Cuts the first two spatial coordinates. */
export interface Shape {
  name: string;
  keep: boolean;
  outline: Outline;
}

export type Region =
  | { kind: 'interior' }
  | { kind: 'face'; axis: number; value: number }
  | { kind: 'boundary' }
  | { kind: 'shape'; shape: number }
  /** Points lie on the lower face; site 1 is the same point on the upper. */
  | { kind: 'periodic'; axis: number };

/** The equation or one condition. */
export interface Term {
  /** "equation", "at t = 0", "on boundary", "periodic x, value", "periodic x, first derivative". */
  name: string;
  region: Region;
  /** Left side minus right, over `coordinate`, `unknown`, `constant`, `found` and `normal`. */
  residuals: Expr[];
  /** A LaTeX line for each residual, as the user wrote it. */
  tex: string[];
}

/** A box, less what its shapes cut away. */
export interface Domain {
  coordinates: Coordinate[];
  /** The axis named t, if there is one. */
  timeAxis: number | null;
  periodicAxes: number[];
  shapes: Shape[];
}

export interface Problem extends Domain {
  title: string;
  unknowns: string[];
  /** The `let`s that are plain numbers, at their current values. */
  constants: { name: string; tex: string; value: number }[];
  /** A LaTeX line for each of the other `let`s. */
  definitions: string[];
  /** The constants to `find`. */
  found: { name: string; tex: string; guess: number; exact: number | null }[];
  /** The equation first, then the conditions in the order of the text. */
  terms: Term[];
  /** Derived fields, over the same variables as a residual. */
  outputs: { name: string; expr: Expr }[];
  /** For each unknown, its closed form over `coordinate` and `constant`, if the text gives one. */
  exact: (Expr | null)[];
  solver: 'cole-hopf' | 'split-step' | null;
  /** Lines that are valid, and probably not what was meant. */
  warnings: string[];
}

/** A set of points, as a column for each coordinate. */
export interface Points {
  count: number;
  coordinates: Float64Array[];
  /** For points on the spatial boundary, a column for each coordinate (zeros for t). */
  normals?: Float64Array[];
}

/** Values of the unknowns at some points: a column for each unknown, NaN where it is not given. */
export interface Samples {
  points: Points;
  values: Float64Array[];
}

/** What is wrong with something that a user gave. Its message is shown as it stands, without a stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** With `source`, such as a file's name, in front of a complaint about the input. */
export const named = (source: string, error: unknown): unknown =>
  error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;

/** Runs `action`, and names `source` in any complaint. */
export function about<T>(source: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw named(source, error);
  }
}
