/** Where an error could be computed and would mislead. Such runs train and are stored as others are, without a score. */
import { cross } from 'd3-array';
import { parseProblem } from '../problem/parse';
import { rowsOf } from '../problem/points';
import type { Samples } from '../problem/problem';
import { usesLabels } from './settings';
import type { RunConfig } from './state';

const covered = new WeakMap<Samples, WeakMap<Samples, boolean>>();

/** Whether every point of `some` is one of `all`. */
function covers(all: Samples, some: Samples): boolean {
  if (all === some || some.points.count > all.points.count) return all === some;
  const known = covered.get(all) ?? new WeakMap<Samples, boolean>();
  if (!known.has(some)) {
    const places = new Set(rowsOf(all.points).map(String));
    known.set(
      some,
      rowsOf(some.points).every((row) => places.has(String(row))),
    );
  }
  covered.set(all, known);
  return known.get(some) === true;
}

const haveSameValues = (a?: Samples, b?: Samples): boolean =>
  a !== undefined &&
  (a === b || a.values.every((column, k) => column.every((value, n) => Object.is(value, b?.values[k]?.[n]))));

/** A constant in which two of the runs differ although they have the same file. */
function constantAcrossFile(configs: RunConfig[], role: 'data' | 'reference'): string | undefined {
  const distinct = new Map(configs.map((config) => [JSON.stringify(config.settings.constants), config]));
  const runs = [...distinct.values()].flatMap(({ [role]: samples, problem, settings }) =>
    samples ? { samples, constants: parseProblem(problem, settings.constants).constants } : [],
  );
  for (const [a, b] of cross(runs, runs)) {
    const differing = a.constants.find(({ value }, k) => value !== b.constants[k].value);
    if (differing && haveSameValues(a.samples, b.samples)) return differing.name;
  }
  return undefined;
}

/** Why runs that differ in a constant cannot be scored, or null. */
export function constantsConflict(configs: RunConfig[]): string | null {
  const scored = constantAcrossFile(configs, 'reference');
  if (scored) return `The runs differ in ${scored}, and one reference file is the solution for one value of it.`;
  const trained =
    configs.some(({ settings, reference }) => usesLabels(settings) && !reference) &&
    constantAcrossFile(configs, 'data');
  if (!trained) return null;
  const { solver, exact } = parseProblem(configs[0].problem);
  return solver || !exact.includes(null)
    ? `The runs differ in ${trained}, and one file of labelled samples can follow the true solution for only one value of it.`
    : null;
}

/** A sentence for the user, or null if these runs can be scored side by side. */
export function whyUnscored(configs: RunConfig[]): string | null {
  const isTrainedOn = ({ settings, data, reference }: RunConfig): boolean =>
    Boolean(usesLabels(settings) && data && reference && covers(data, reference));
  const reason = configs.some(isTrainedOn)
    ? 'Every point of the reference is also a labelled sample, so it would only measure the fit to what was trained on.'
    : constantsConflict(configs);
  return reason && `No error is shown. ${reason}`;
}
