/** What becomes of the running experiment when its text is edited. */
import { type Experiment, openingExperiment, problemOf, varying } from '../../experiment/experiment';
import { presetSettings } from '../../experiment/presets';
import { builtinName, NAMED_PROBLEMS, titleOf } from '../../problem/builtin';
import { withLet } from '../../problem/language/statements';
import { parseProblem } from '../../problem/parse';
import type { Problem } from '../../problem/problem';
import { forTerm, SETTINGS, type Settings } from '../../train/settings';
import type { Change, RunConfig } from '../../train/state';

const valuesOf = (text: string, constants: Settings['constants'] = {}): Map<string, number> =>
  new Map(parseProblem(text, constants).constants.map(({ name, value }) => [name, value]));

/** The problem's text, with the value that each constant has in all of the runs. */
export function runningText({ configs }: Experiment): string {
  const [{ problem }] = configs;
  const running = configs.map(({ settings }) => valuesOf(problem, settings.constants));
  return [...valuesOf(problem)].reduce((text, [name, written]) => {
    const [value = written, ...others] = new Set(running.map((values) => values.get(name)));
    return others.length === 0 && value !== written ? withLet(text, name, value) : text;
  }, problem);
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

const axesOf = ({ coordinates }: Problem): string[] => coordinates.map(({ name }) => name);

function isAsOpened({ configs }: Experiment): boolean {
  const opened = openingExperiment(configs[0].problem).configs;
  const isAlike = ({ settings }: RunConfig, run: number): boolean =>
    varying([settings, opened[run].settings]).every((name) => name === 'constants');
  return configs.length === opened.length && configs.every(isAlike);
}

/** Whether `text` is still the running problem, and not another that is typed over it. */
export function isTouchUp(text: string, present: Experiment): boolean {
  const before = present.configs[0].problem;
  const [was, next] = [before, text].map((each) => parseProblem(each));
  const sharesUnknown = next.unknowns.some((name) => was.unknowns.includes(name));
  if (!same(axesOf(was), axesOf(next)) || !(sharesUnknown || was.title === next.title)) return false;
  if (was.title !== next.title && Object.values(NAMED_PROBLEMS).some((named) => titleOf(named) === next.title))
    return false;
  // The settings that a built-in problem opens with are tuned to its equation.
  return !builtinName(before) || same(was.terms[0].tex, next.terms[0].tex) || !isAsOpened(present);
}

/** Each term keeps its own value, wherever it now stands. */
function byTerm(list: number[], was: Problem, next: Problem): number[] {
  const values = next.terms.map(({ name }) => {
    const term = was.terms.findIndex((other) => other.name === name);
    return forTerm(list, term < 0 ? Infinity : term);
  });
  return values.slice(0, values.findLastIndex((value) => value !== values.at(-1)) + 2);
}

/** The same runs with another text. Settings that were left at a generic preset follow it, and the others stay. */
export function touchedUp(text: string, present: Experiment): Experiment {
  const [before, shown] = [present.configs[0].problem, runningText(present)];
  if (text === shown) return present;
  const [was, next] = [problemOf(present), parseProblem(text)];
  const preset = present.preset === 'paper' && !builtinName(text) ? 'quick' : present.preset;
  const presets = [before, text].some(builtinName) ? [] : [before, text].map((each) => presetSettings(each, preset));
  const [shownValues, nextValues] = [shown, text].map((each) => valuesOf(each));
  const carried = (name: keyof Settings, value: unknown): unknown =>
    SETTINGS[name].range.kind === 'terms' ? byTerm(value as number[], was, next) : value;

  const configs = present.configs.map((config): RunConfig => {
    const { settings, changes } = config;
    const following = varying(presets).filter((name) => same(settings[name], presets[0][name]));
    const own = Object.entries(settings).map(([name, value]) => [name, carried(name as keyof Settings, value)]);
    // A constant in which the runs differ is not in the text, and holds until another value is typed there.
    const constants = [...valuesOf(before, settings.constants)].filter(
      ([name, value]) => value !== shownValues.get(name) && nextValues.get(name) === shownValues.get(name),
    );
    return {
      ...config,
      problem: text,
      settings: {
        ...settings,
        ...Object.fromEntries([...own, ...following.map((name) => [name, presets[1][name]])]),
        constants: Object.fromEntries(constants),
        labelPoints: same([was.coordinates, was.shapes], [next.coordinates, next.shapes]) ? settings.labelPoints : null,
      },
      changes: changes.map((change) => ({ ...change, value: carried(change.setting, change.value) }) as Change),
    };
  });
  return { ...present, preset, configs };
}
