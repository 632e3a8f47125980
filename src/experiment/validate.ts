/** Checks settings from outside (files, links, flags, typed input) against the table. Everything throws InputError. */
import * as z from 'zod/mini';
import { InputError } from '../problem/problem';
import { DEFAULTS, type Range, SETTING_NAMES, type SettingName, type Settings, SETTINGS } from '../train/settings';
import { STAGE_SETTINGS } from '../train/stages';
import type { Change } from '../train/state';

const MAX_TERMS = 256;

export const isSettingName = (name: string): name is SettingName => Object.hasOwn(SETTINGS, name);

/** A user's value, short enough for a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  return text.length > 48 ? `${text.slice(0, 47)}…` : text;
}

/** What a setting accepts, in words. */
export function describeRange(range: Range): string {
  switch (range.kind) {
    case 'choice':
      return `one of ${range.choices.join(', ')}`;
    case 'switch':
      return 'true or false';
    case 'points':
      return `up to ${range.max} points, such as 0.5,0;0.5,1, or none`;
    case 'constants':
      return 'names with numbers, such as nu=0.01,k=2';
    default: {
      const span = `from ${range.min} to ${range.max}`;
      if (range.kind === 'terms') return `a number ${span}, or one for each term with commas between`;
      return `a ${range.kind === 'integer' ? 'whole ' : ''}number ${span}${range.unset ? ', or none' : ''}`;
    }
  }
}

function schemaOf(range: Range): z.ZodMiniType {
  switch (range.kind) {
    case 'choice':
      return z.enum(range.choices);
    case 'switch':
      return z.boolean();
    case 'points':
      return z.nullable(
        z.array(z.array(z.number()).check(z.minLength(1))).check(
          z.maxLength(range.max),
          z.refine((rows) => rows.every((row) => row.length === rows[0].length)),
        ),
      );
    case 'constants':
      return z.record(z.string().check(z.regex(/^[\p{L}_][\p{L}\p{N}_]*$/u)), z.number());
    default: {
      const number = (range.kind === 'integer' ? z.int() : z.number()).check(z.gte(range.min), z.lte(range.max));
      if (range.kind === 'terms') return z.array(number).check(z.minLength(1), z.maxLength(MAX_TERMS));
      return range.unset ? z.nullable(number) : number;
    }
  }
}

export function settingName(name: string): SettingName {
  if (isSettingName(name)) return name;
  throw new InputError(`There is no setting called ${quote(name)}. The settings are ${SETTING_NAMES.join(', ')}.`);
}

function check<Name extends SettingName>(name: Name, value: unknown, given: unknown): Settings[Name] {
  const { range } = SETTINGS[name];
  const result = schemaOf(range).safeParse(value);
  if (result.success) return result.data as Settings[Name];
  throw new InputError(`The setting "${name}" must be ${describeRange(range)}, not ${quote(given)}.`);
}

export function parseSetting<Name extends SettingName>(name: Name, value: unknown): Settings[Name] {
  settingName(name);
  return check(name, value, value);
}

/** Checks the settings that are given. */
export function parseSomeSettings(value: unknown): Partial<Settings> {
  const given = z.record(z.string(), z.unknown()).safeParse(value);
  if (!given.success) throw new InputError(`The settings must be names with values, not ${quote(value)}.`);
  return Object.fromEntries(
    Object.entries(given.data).map(([name, entry]) => [name, parseSetting(name as SettingName, entry)]),
  );
}

/** A setting that is absent takes its default, so that files outlive the addition of a setting. */
export const parseSettings = (value: unknown): Settings => ({ ...DEFAULTS, ...parseSomeSettings(value) });

export function parseChange(iteration: number, name: string, value: unknown): Change {
  const setting = settingName(name);
  if (!SETTINGS[setting].live && !STAGE_SETTINGS.includes(setting))
    throw new InputError(`The setting "${setting}" cannot change during a run.`);
  return { iteration, setting, value: parseSetting(setting, value) } as Change;
}

/** No leading zeros, so that the decimal comma in 0,001 is refused instead of read as the list 0, 1. */
const NUMBER = /^[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function numberFrom(text: string): number {
  const plain = text.trim().replaceAll('−', '-');
  return NUMBER.test(plain) ? Number(plain) : NaN;
}

const listFrom = (text: string): number[] =>
  text
    .replace(/^\s*\[(.*)\]\s*$/, '$1')
    .split(',')
    .map(numberFrom);

function valueFrom(range: Range, text: string): unknown {
  const word = text.toLowerCase();
  const isNone = ['', 'none', 'null'].includes(word);
  switch (range.kind) {
    case 'choice':
      return word.replace('–', '-');
    case 'switch':
      if (['true', 'on', 'yes', '1'].includes(word)) return true;
      return ['false', 'off', 'no', '0'].includes(word) ? false : text;
    case 'points':
      if (text === '[]') return [];
      return isNone ? null : text.split(';').map(listFrom);
    case 'constants': {
      const pairs = isNone ? [] : text.split(/[,;]/).map((pair) => pair.split(/[=:]/));
      return Object.fromEntries(pairs.map(([name, ...value]) => [name.trim(), numberFrom(value.join('='))]));
    }
    case 'terms':
      return listFrom(text);
    default:
      return isNone || word === range.unset?.toLowerCase() ? null : numberFrom(text);
  }
}

/** Reads a setting as people type it: `1e-3`, `1,20`, `none`, `off`, `nu=0.01,k=2`, `0.5,0;0.5,1`. */
export function settingFromText<Name extends SettingName>(name: Name, text: string): Settings[Name] {
  return check(name, valueFrom(SETTINGS[settingName(name)].range, text.trim()), text);
}

/** The inverse of `settingFromText`, without loss. */
export function settingToText(value: Settings[SettingName]): string {
  if (value === null) return 'none';
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return value.join(Array.isArray(value[0]) ? ';' : ',') || '[]';
  const pairs = Object.entries(value).map(([name, number]) => `${name}=${number}`);
  return pairs.sort().join(',') || 'none';
}

export const sameValue = (a: Settings[SettingName], b: Settings[SettingName]): boolean =>
  a === b || settingToText(a) === settingToText(b);
