/** Names runs by what sets them apart. */
import { range } from 'd3-array';
import { METHODS } from '../train/methods';
import { OPTIMIZERS } from '../train/optimizers/table';
import { forTerm, SETTING_NAMES, type SettingName, type Settings, SETTINGS } from '../train/settings';
import { WEIGHTINGS } from '../train/weightings';
import { effectiveTerms, hasEffect, type RunInputs } from './effect';
import { typedApart } from './numberText';
import { runProblem } from './runProblem';
import { settingToText } from './validate';

const methodLabel = (settings: Settings): string =>
  METHODS[settings.method].label.replace(WEIGHTINGS.pw.label, WEIGHTINGS[settings.weighting].label);

const differ = (values: unknown[]): boolean => new Set(values).size > 1;

const nounOf = (name: SettingName): string => SETTINGS[name].label.replace(/^./, (first) => first.toLowerCase());

/** Each of the functions below gives, for each run, the phrases that one setting adds to its name. */
type Phrases = string[][];

function constantPhrases(runs: RunInputs[]): Phrases {
  const constants = runs.map(({ problem, settings }) => runProblem(problem, settings).constants);
  const texts = constants[0].map((_, k) => typedApart(constants.map((own) => own[k].value)));
  return constants.map((own, run) =>
    own.flatMap(({ name }, k) => (differ(texts[k]) ? `${name} = ${texts[k][run]}` : [])),
  );
}

/** Only the terms that differ, with their names unless the value is that of every term that counts. */
function termPhrases(name: SettingName, runs: RunInputs[]): Phrases {
  const { terms } = runProblem(runs[0].problem, runs[0].settings);
  const counting = runs.map((run) => effectiveTerms(name, run));
  const texts = terms.map((_, term) =>
    typedApart(runs.map(({ settings }) => forTerm(settings[name] as number[], term))),
  );
  return counting.map((own, run) => {
    const telling = own.filter((term) => differ(texts[term].filter((_, other) => counting[other].includes(term))));
    const values = telling.map((term) => texts[term][run]);
    const isOneValueOf = (group: number[]): boolean => String(telling) === String(group) && !differ(values);
    if (telling.length === 0) return [];
    if (isOneValueOf(own)) return [`${nounOf(name)} ${values[0]}`];
    if (isOneValueOf(range(1, terms.length))) return [`${nounOf(name)} ${values[0]} (conditions)`];
    return [`${nounOf(name)} ${telling.map((term, k) => `${values[k]} (${terms[term].name})`).join(' and ')}`];
  });
}

function phraseOf(name: SettingName, settings: Settings, text: string): string {
  const { range } = SETTINGS[name];
  if (name === 'optimizer') return OPTIMIZERS[settings.optimizer].label;
  if (range.kind === 'points')
    return settings.labelPoints ? `${settings.labelPoints.length} placed samples` : 'random samples';
  if (range.kind === 'choice') return text;
  return `${nounOf(name)} ${range.kind === 'switch' ? (settings[name] ? 'on' : 'off') : text}`;
}

function phrasesOf(name: SettingName, runs: RunInputs[]): Phrases {
  const { kind } = SETTINGS[name].range;
  if (kind === 'constants') return constantPhrases(runs);
  if (kind === 'terms') return termPhrases(name, runs);
  const values = runs.map(({ settings }) => settings[name]);
  const texts = values.every((value) => typeof value === 'number') ? typedApart(values) : values.map(settingToText);
  const counts = runs.map((run) => hasEffect(name, run));
  const telling = differ(texts.filter((_, run) => counts[run]));
  return runs.map(({ settings }, run) => (telling && counts[run] ? [phraseOf(name, settings, texts[run])] : []));
}

/** A distinct name for each run, from the settings that differ between the runs on which they have an effect. */
export function runLabels(problem: string, all: Settings[]): string[] {
  const runs = all.map((settings) => ({ problem, settings }));
  const names = SETTING_NAMES.filter((name) => name !== 'method' && name !== 'weighting');
  const phrases = names.map((name) => phrasesOf(name, runs));
  const methods = all.map(methodLabel);
  const labels = methods.map(
    (method, run) =>
      [...(differ(methods) ? [method] : []), ...phrases.flatMap((each) => each[run])].join(', ') || method,
  );
  return labels.map((label, run) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} (${run + 1})`,
  );
}
