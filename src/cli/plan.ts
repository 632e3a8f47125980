/** What `run` is asked to do: a problem or a saved run, with the flags applied. */
import { existsSync } from 'node:fs';
import { BUILTIN_PROBLEMS } from '../problem/builtin';
import { parseProblem } from '../problem/parse';
import { InputError, type Samples } from '../problem/problem';
import { readSamples } from '../study/csv';
import { defaultPreset, presetSettings, withGiven } from '../study/presets';
import { readRunFile, type SavedRun } from '../study/runFile';
import { sameValue, settingToText } from '../study/validate';
import { MAX_STEPS, SETTING_NAMES, SETTINGS, type Settings, usesLabels } from '../train/settings';
import { type Recipe, settingsAt } from '../train/state';
import { readFile } from './files';
import { flagOf, givenSettings, type RunFlags } from './options';

export interface Plan {
  recipe: Recipe;
  /** The run to go on from. */
  saved?: SavedRun;
  /** Live settings to change in it. */
  changes: Partial<Settings>;
  /** The files that were read, but for a saved run, which may be replaced by its continuation. */
  inputs: string[];
  warnings: string[];
}

/** The settings that the flags ask for. A budget that is given alone lifts the other. */
function wantedSettings(flags: RunFlags): Partial<Settings> {
  const given = givenSettings(flags);
  if (given.steps !== undefined) return { seconds: null, ...given };
  return typeof given.seconds === 'number' ? { steps: MAX_STEPS, ...given } : given;
}

function freshRecipe(problem: string, flags: RunFlags): Recipe {
  const wanted = wantedSettings(flags);
  const preset = presetSettings(problem, flags.preset ?? defaultPreset(problem));
  const method = flags.data !== undefined && !usesLabels(preset) ? 'pinn+data' : preset.method;
  return { problem, settings: withGiven(preset, { method, ...wanted }), changes: [] };
}

function changesTo({ recipe, checkpoint }: SavedRun, flags: RunFlags): Partial<Settings> {
  const restart =
    'Only live settings, such as --steps and --rate, can change in a saved run; start a new run for this.';
  for (const flag of ['preset', 'data'] as const) {
    if (flags[flag] !== undefined) throw new InputError(`--${flag} cannot be given on resuming. ${restart}`);
  }
  const current = settingsAt(recipe, checkpoint.iteration);
  const wanted = { ...current, ...wantedSettings(flags) };
  const changed = SETTING_NAMES.filter((name) => !sameValue(current[name], wanted[name]));
  const fixed = changed.find((name) => !SETTINGS[name].live);
  if (fixed) throw new InputError(`The saved run has ${flagOf(fixed)} ${settingToText(current[fixed])}. ${restart}`);
  return Object.fromEntries(changed.map((name) => [name, wanted[name]]));
}

/** A problem's text, or a saved run. A file is told by its content, and a built-in name comes before a file's. */
function load(source: string): { origin: string | SavedRun; inputs: string[] } {
  if (Object.hasOwn(BUILTIN_PROBLEMS, source)) return { origin: BUILTIN_PROBLEMS[source], inputs: [] };
  if (!existsSync(source))
    throw new InputError(
      `"${source}" is neither a file nor a built-in problem (${Object.keys(BUILTIN_PROBLEMS).join(', ')}).`,
    );
  return readFile(source, (text) => {
    if (/\.json$/i.test(source) || text.trimStart().startsWith('{')) return { origin: readRunFile(text), inputs: [] };
    parseProblem(text);
    return { origin: text, inputs: [source] };
  });
}

function idleFlags(settings: Settings, flags: RunFlags): string[] {
  const idle = SETTING_NAMES.filter(
    (name) => flags[name] !== undefined && SETTINGS[name].applies?.(settings) === false,
  ).map(flagOf);
  if (flags.data !== undefined && !usesLabels(settings)) idle.push('--data');
  return idle.map(
    (flag) => `${flag} has no effect with the method ${settings.method} and the optimiser ${settings.optimizer}.`,
  );
}

export function planRun(source: string, flags: RunFlags): Plan {
  const { origin, inputs } = load(source);
  const { recipe, ...resumption } =
    typeof origin === 'string'
      ? { recipe: freshRecipe(origin, flags), changes: {} }
      : { recipe: origin.recipe, saved: origin, changes: changesTo(origin, flags) };

  const problem = parseProblem(recipe.problem, recipe.settings.constants);
  const samples: { data?: Samples; reference?: Samples } = {};
  for (const kind of ['data', 'reference'] as const) {
    const path = flags[kind];
    if (path === undefined) continue;
    samples[kind] = readFile(path, (text) => readSamples(text, problem));
    inputs.push(path);
  }
  return { recipe: { ...recipe, ...samples }, ...resumption, inputs, warnings: idleFlags(recipe.settings, flags) };
}
