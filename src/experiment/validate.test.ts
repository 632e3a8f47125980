import { expect, test } from 'vitest';
import { InputError } from '../problem/problem';
import { MAX_COST } from '../train/cost';
import { OPTIMIZERS } from '../train/optimizers/table';
import { DEFAULTS, SETTING_NAMES, SETTINGS } from '../train/settings';
import { describeRange, parseChange, parseSetting, parseSettings, settingFromText, settingToText } from './validate';

test('the defaults are valid, and fill in what is absent', () => {
  expect(parseSettings(DEFAULTS)).toEqual(DEFAULTS);
  expect(parseSettings({ width: 7 })).toEqual({ ...DEFAULTS, width: 7 });
});

test.each([
  ['rate', ' 1E-3 ', 1e-3],
  ['rate', '.5', 0.5],
  ['points', '1e4', 10_000],
  ['method', 'GA-PINN+PW', 'ga-pinn+pw'],
  ['optimizer', 'Gauss–Newton', 'gauss-newton'],
  ['scaling', 'off', false],
  ['lambda', '1, 20', [1, 20]],
  ['lambda', '[1,20]', [1, 20]],
  ['seconds', 'none', null],
  ['seconds', 'no limit', null],
  [
    'labelPoints',
    '0.5,−1; 0,1',
    [
      [0.5, -1],
      [0, 1],
    ],
  ],
  ['labelPoints', '[]', []],
  ['constants', 'nu = 0.01, k=-2', { nu: 0.01, k: -2 }],
])('%s typed as %j', (name, text, value) => {
  expect(settingFromText(name, text)).toEqual(value);
  expect(settingFromText(name, settingToText(value))).toEqual(value);
});

test.each([
  ['width', '', /"width" must be a whole number from 1 to 512, not ""/],
  ['width', '2.5', /whole number/],
  ['width', '0x10', /not "0x10"/],
  ['points', '1,000', /not "1,000"/],
  ['points', '1000001', /to 1000000/],
  ['rate', 'Infinity', /"rate" must be a number/],
  ['e', '0,001', /not "0,001"/],
  ['lambda', '1,,2', /one for each term/],
  ['method', 'gan', /one of pinn, pinn\+data/],
  ['scaling', 'maybe', /true or false/],
  ['labelPoints', '0,1;0', /points, such as/],
  ['constants', 'nu', /names with numbers/],
  ['widht', '3', /no setting called "widht"/],
  ['toString', '3', /no setting called/],
])('%s typed as %j is refused', (name, text, message) => {
  expect(() => settingFromText(name, text)).toThrow(InputError);
  expect(() => settingFromText(name, text)).toThrow(message);
});

test('values of the wrong type are refused, not converted', () => {
  expect(() => parseSetting('width', '20')).toThrow(/not "20"/);
  expect(() => parseSetting('rate', NaN)).toThrow(/not NaN/);
  expect(() => parseSetting('steps', null)).toThrow(/not null/);
  expect(() => parseSettings([1])).toThrow(/names with values/);
  expect(() => parseChange(10, 'depth', 3)).toThrow(/cannot change during a run/);
});

test('docs/settings.md is what the table says (update it with vitest -u)', async () => {
  const row = (name) => {
    const { label, help, range, live } = SETTINGS[name];
    const values = describeRange(range) + (range.unset && range.unset !== 'none' ? ` (${range.unset})` : '');
    return `| \`${name}\` | **${label}.** ${help} | ${values} | \`${settingToText(DEFAULTS[name])}\` | ${live ? 'yes' : ''} |`;
  };
  const groups = [...new Set(SETTING_NAMES.map((name) => SETTINGS[name].group))];
  const sections = groups.flatMap((group) => [
    '',
    `## ${group[0].toUpperCase()}${group.slice(1)}`,
    '',
    '| Name | Meaning | Values | Default | Live |',
    '|---|---|---|---|---|',
    ...SETTING_NAMES.filter((name) => SETTINGS[name].group === group).map(row),
  ]);
  const page = [
    '# Settings',
    '',
    '<!-- Generated from src/train/settings.ts by `npx vitest run src/experiment/validate.test.ts -u`. -->',
    '',
    'The page, [links and run files](formats.md) and the [command line](command-line.md) share these settings. A preset',
    'replaces many of the defaults with values that suit its problem. A live setting can change during a run; any other',
    'restarts it.',
    '',
    'In a list with a number for each term, the equation comes first and the conditions follow in the order of the',
    "problem's text. A short list repeats its last entry, so `lambda=1,20` weights every condition by 20. Numbers take a",
    'decimal point, never a comma.',
    ...sections,
    '',
    '## Limits in combination',
    '',
    'Settings that are each in range are still refused, before any work is done, if together they pass one of these limits.',
    'Work and memory are estimated from the sizes and the optimiser.',
    '',
    '| Of | Limit |',
    '|---|---|',
    `| Work in one iteration | ${MAX_COST.work.toExponential()} multiply-adds, which is several minutes of one core |`,
    `| Memory of one run | ${MAX_COST.floats / 2 ** 28} GiB |`,
    `| Weights under Gauss–Newton | ${OPTIMIZERS['gauss-newton'].maxWeights.toLocaleString('en')} |`,
    '| Points of all terms, times coordinates | 40,000,000 |',
    '| Points with `resampleEvery` | 100,000 |',
    '',
    'A link or a lesson opens paused if its runs together take more than about half a second an iteration, or 256 MiB.',
    '',
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../docs/settings.md');
});
