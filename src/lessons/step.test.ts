import { expect, test } from 'vitest';
import { cli, write } from '../../test/cli';
import { presetSettings } from '../experiment/presets';
import { readLink, writeLink } from '../formats/link';
import { cellsOf } from '../sweep/sweep';
import { readSweepLink, writeSweepLink } from '../sweep/sweepLink';
import { COURSE } from './course';
import { idleParts } from './effect';
import { readLesson } from './lesson';
import { blocksOf } from './prose';

const file = (...lines) =>
  `format: pinn-playground lesson\nversion: 1\ntitle: 2027\nsteps:\n  - title: 1\n    text: Text\n    ${lines.join('\n    ')}`;
const stepOf = (...lines) => readLesson(file(...lines)).steps[0];
const pasted = (typed) => `experiment: http://127.0.0.1:5280/#${writeLink(readLink(typed))}`;
const tried = (...lines) => stepOf(...lines).tried.experiment.configs.map(({ settings }) => settings);

test('another preset acts on a pasted link, and keeps what its author had changed', () => {
  const { problem } = readLink('problem=poisson').configs[0];
  const paper = { ...presetSettings(problem, 'paper'), points: 77 };
  expect(tried(pasted('problem=poisson&points=77'), 'try: preset=paper')).toEqual([
    paper,
    { ...paper, method: 'pinn+pw' },
  ]);
});

test('a setting to try replaces the values of single runs only if every run has one', () => {
  expect(tried(pasted('problem=poisson'), 'try: method=dgm')).toMatchObject([{ method: 'dgm' }, { method: 'dgm' }]);
  expect(tried('experiment: runs=2&2.steps=60', 'try: steps=9')).toMatchObject([{ steps: 9 }, { steps: 60 }]);
  const link = writeSweepLink(readSweepLink('width=4&seeds=2').sweep);
  expect(cellsOf(stepOf(`experiment: ${link}`, 'try: width=9').tried.sweep)[0].settings.width).toBe(9);
});

test("a step's own problem takes the place of the link's", () => {
  const pde = 'domain t in [0, 1]\nunknown u\nequation u_t = -u\nat t = 0: u = 1';
  const { first } = stepOf(pasted('problem=poisson&runs=1&e=0.1&q=0.1'), `pde: ${JSON.stringify(pde)}`);
  expect(first.experiment.configs[0].problem).toBe(pde);
});

test('a sweep whose data are not in its link is refused', () =>
  expect(() => stepOf('experiment: seeds=2&data.file=big.csv&data.checksum=1')).toThrow('needs big.csv'));

test.each(['42', '1.50', 'true', 'null', '1e-3', '0x10'])('the answer %s is text, as typed', (answer) =>
  expect(stepOf('experiment: runs=1', `answer: ${answer}`)).toMatchObject({ title: '1', answer }),
);

test.each([
  [['experiment: runs=1&width=9', 'try: width=9'], '"try" changes nothing'],
  [['experiment: runs=1', 'try: q=0.3'], '"try" changes nothing'],
  [['experiment: vary=width=4,5', 'try: width=9'], '"try" changes nothing'],
  [['experiment: vary=width=4,5', 'controls: [width, depth]'], 'control "width"'],
  [['experiment: vary=width=4,5', 'layers: [error]'], 'no use for "layers"'],
  [['experiment: problem=poisson', 'controls: [constants]'], 'control "constants"'],
  [['experiment: runs=1', 'controls: [q]'], 'control "q"'],
  [['experiment: runs=1', 'watch: [adversary]'], '"adversary"'],
])('%s opens, and is known to do nothing', (lines, cause) =>
  expect(idleParts(stepOf(...lines))).toEqual([expect.stringContaining(cause)]),
);

test('every part of the course acts, as does a control that another brings into play', () => {
  const steps = Object.values(COURSE).flatMap((text) => readLesson(text).steps);
  expect([...steps, stepOf('experiment: runs=1', 'controls: [method, q, constants]')].flatMap(idleParts)).toEqual([]);
});

test('the command fails a step with a part that does nothing', () => {
  write('idle.yaml', file('experiment: runs=1&depth=1&points=9&steps=1', 'try: steps=1'));
  expect(cli('lessons idle.yaml --seeds 1')).toMatchObject({ status: 1, stdout: expect.stringContaining('"try"') });
});

test('a line of mathematics needs no blank lines round it', () => {
  const shapes = (text) =>
    blocksOf(text).map(
      ({ line, paragraph }) =>
        line ?? paragraph.flatMap(({ text, isMath }) => (isMath ? `<${text}>` : text.trim() || [])),
    );
  expect(shapes('With $a$:\n$$b = 1$$\nso $c$$d$ costs $5.\n\n$$e$$ $$f$$')).toEqual([
    ['With', '<a>', ':'],
    'b = 1',
    ['so', '<c>', '<d>', 'costs $5.'],
    'e',
    'f',
  ]);
});
