/** What a sweep varies: `width=16,32`, `rate=1e-4..1e-2:5`, `e=[1e-3,1e-5],[1e-4,1e-6]`, or a constant, `nu=0.01,0.1`. */
import { InputError, type Problem } from '../problem/problem';
import { type SettingName, SETTINGS, type Settings } from '../train/settings';
import { isSettingName, numberFrom, quote, settingFromText, settingName, settingToText } from '../experiment/validate';

export const MAX_VALUES = 32;
const CONSTANT = 'constants.';

export interface Axis {
  /** A setting, or `constants.` and the name of one of the problem's. */
  name: string;
  /** As `settingToText` writes them. */
  values: string[];
}

export const constantAxis = (name: string): string => CONSTANT + name;
export const constantOf = (axisName: string): string | null =>
  axisName.startsWith(CONSTANT) ? axisName.slice(CONSTANT.length) : null;
export const settingOf = (axisName: string): SettingName =>
  constantOf(axisName) ? 'constants' : settingName(axisName);

/** Not a seed, since every cell has all of them, and not the two settings that are collections. */
export const canVary = (name: SettingName): boolean => !['seed', 'constants', 'labelPoints'].includes(name);

function resolve(typed: string, problem: Problem): string {
  const constants = problem.constants.map(({ name }) => name);
  const [, scope, bare] = /^(?:(settings|constants)\.)?(.*)$/s.exec(typed) ?? [];
  const setting = bare === 'J' ? 'labels' : bare.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const isSetting = scope !== 'constants' && isSettingName(setting);
  const isConstant = scope !== 'settings' && constants.includes(bare);
  if (isSetting && isConstant)
    throw new InputError(`${bare} is both a setting and a constant. Write settings.${bare} or constants.${bare}.`);
  if (isConstant) return constantAxis(bare);
  if (isSetting && canVary(setting)) return setting;
  if (isSetting)
    throw new InputError(`A sweep cannot vary ${bare}.${bare === 'seed' ? ' Give a number of seeds.' : ''}`);
  const own =
    constants.length > 0 ? `The problem's constants are ${constants.join(', ')}` : 'The problem has no constant';
  throw new InputError(`There is no setting or constant called ${quote(typed)} to vary. ${own}.`);
}

/** Without a count, a range takes a value in each decade, and at least three. */
function logRange(text: string, isWhole: boolean): string[] {
  const [, first, last, given] = /^(.*?)\.\.(.*?)(?::\s*(\d+))?$/s.exec(text) ?? [];
  const [from, to] = [first, last].map(numberFrom);
  if (!(from > 0 && to > 0 && from + to < Infinity))
    throw new InputError(`A range such as 1e-4..1e-2:5 needs two numbers above zero, not ${quote(text)}.`);
  const count = given ? Number(given) : Math.max(3, 1 + Math.round(Math.abs(Math.log10(to / from))));
  if (count < 2 || count > MAX_VALUES) throw new InputError(`A range has 2 to ${MAX_VALUES} values, not ${count}.`);
  const values = Array.from({ length: count }, (_, k) => from * (to / from) ** (k / (count - 1)));
  const inner = values.slice(1, -1).map((value) => (isWhole ? Math.round(value) : Number(value.toPrecision(3))));
  return [...new Set([from, ...inner, to])].map(String);
}

/** The settings that one value of an axis stands for. `constants` are those in force so far. */
export function settingsFor(name: string, value: string, constants: Settings['constants']): Partial<Settings> {
  const constant = constantOf(name);
  if (constant === null) return { [name]: settingFromText(settingName(name), value) };
  if (!Number.isFinite(numberFrom(value))) throw new InputError(`${constant} must be a number, not ${quote(value)}.`);
  return { constants: { ...constants, [constant]: numberFrom(value) } };
}

export function readAxis(text: string, problem: Problem): Axis {
  const [, typed, list] = /^([^=]*)=(.*)$/s.exec(text) ?? [];
  if (!list?.trim()) throw new InputError(`Vary a name over some values, such as width=16,32, not ${quote(text)}.`);
  const name = resolve(typed.trim(), problem);
  const bare = constantOf(name) ?? name;
  const isWhole = SETTINGS[settingOf(name)].range.kind === 'integer';
  const entries = list.split(/[,;](?![^[]*\])/, MAX_VALUES + 1).map((entry) => entry.trim());
  if (entries.includes('')) throw new InputError(`The values of ${bare} have an empty one: ${quote(list)}.`);
  const values = entries
    .flatMap((entry) => (entry.includes('..') ? logRange(entry, isWhole) : [entry]))
    .map((entry) => {
      const [value] = Object.values(settingsFor(name, entry, {}));
      return constantOf(name) ? String(numberFrom(entry)) : settingToText(value);
    });
  if (values.length > MAX_VALUES) throw new InputError(`A sweep takes at most ${MAX_VALUES} values of ${bare}.`);
  const twice = values.find((value, at) => values.indexOf(value) !== at);
  if (twice) throw new InputError(`The values of ${bare} have ${twice} twice.`);
  return { name, values };
}

export const valuesToText = (values: string[]): string =>
  values.map((value) => (value.includes(',') ? `[${value}]` : value)).join(',');

/** The inverse of `readAxis`. */
export function axisToText({ name, values }: Axis, problem: Problem): string {
  const isShadowed = problem.constants.some((constant) => constant.name === name);
  return `${isShadowed ? 'settings.' : ''}${name}=${valuesToText(values)}`;
}
