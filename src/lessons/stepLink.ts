/** The links of a lesson's step: that of its experiment, and that with the keys of `try` in place. */
import { range } from 'd3-array';
import { varying } from '../experiment/experiment';
import { presetSettings } from '../experiment/presets';
import { settingToText } from '../experiment/validate';
import { readContents } from '../formats/link';
import { SETTING_NAMES } from '../train/settings';

/** A whole address may be pasted, and a long link may be broken over lines. */
export const queryOf = (link: string): URLSearchParams =>
  new URLSearchParams(
    link
      .replace(/^\s*https?:[^#]*#|^\s*https?:[^?]*\?|^\s*[?#]/, '')
      .replace(/\s*&\s*/g, '&')
      .trim(),
  );

/** A link from Share spells out its preset's settings. This one names only those that differ from them. */
function asTyped(written: URLSearchParams): URLSearchParams {
  const { problem, preset, shared } = readContents(written);
  const typed = new URLSearchParams(written);
  for (const key of ['v', ...SETTING_NAMES]) typed.delete(key);
  for (const name of varying([shared, presetSettings(problem, preset)])) typed.set(name, settingToText(shared[name]));
  return typed;
}

/** The keys that would hide a new value of `key`, or clash with it. A run keeps a value of its own unless all have one. */
function rivalsOf(key: string, query: URLSearchParams): string[] {
  if (key === 'problem' || key === 'pde') return ['problem', 'pde'];
  const named = [...query.keys()].map((each) => Number(/^\d+(?=\.)/.exec(each) ?? 0));
  const runs = Number(query.get('runs') ?? Math.max(...named));
  const own = range(runs).map((run) => `${run + 1}.${key}`);
  return own.every((each) => query.has(each)) ? [key, ...own] : [key];
}

export function withChanges(query: URLSearchParams, changes: URLSearchParams): URLSearchParams {
  const before = query.has('v') && changes.has('preset') && !changes.has('v') ? asTyped(query) : query;
  const replaced = [...changes.keys()].flatMap((key) => rivalsOf(key, before));
  return new URLSearchParams([...[...before].filter(([key]) => !replaced.includes(key)), ...changes]);
}
