import fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { evaluateOne } from '../expr/evaluate';
import { coordinate } from '../expr/fields';
import { add, mul, neg, sub } from '../expr/graph';
import { nodesOf, variablesOf } from '../expr/traverse';
import { BUILTIN_PROBLEMS, builtinName } from './builtin';
import { ParseError, parseProblem } from './parse';
import { constant, InputError, found, normal, unknown } from './problem';
import { randomStream } from './random';
import { referenceOf } from './reference';
import { samplePoints } from './sampling';

const texts = Object.values(import.meta.glob('./*/*.pde', { query: '?raw', import: 'default', eager: true }));
const HEAD = 'domain t in [0, 1], x in [-1, 1], y in [0, 2]\nunknown u\nequation u_t = u_xx\n';
const parse = (lines, constants) => parseProblem(HEAD + lines, constants);
const u = (...axes) => unknown(0, axes);
const output = (expression, lines = '') => parse(`${lines}\noutput o = ${expression}`).outputs[0].expr;

function refusal(text) {
  try {
    parseProblem(text);
  } catch (error) {
    expect(error).toBeInstanceOf(ParseError);
    return error;
  }
  throw new Error('The text was accepted.');
}

const typeset = (problem) =>
  [
    ...problem.terms.flatMap((term) => term.tex),
    ...problem.definitions,
    ...[...problem.constants, ...problem.found].map(({ tex }) => tex),
  ].map((tex) => katex.renderToString(tex, { strict: 'error' }));

describe('meaning', () => {
  test('Burgers, with its viscosity left as a variable', () => {
    const problem = parseProblem(BUILTIN_PROBLEMS.burgers);
    expect(problem.terms.map(({ name }) => name)).toEqual(['equation', 'at t = 0', 'at x = -1', 'at x = 1']);
    expect(problem.terms[0].residuals[0]).toBe(sub(add(u(0), mul(u(), u(1))), mul(constant(0), u(1, 1))));
    expect(problem.constants).toMatchObject([{ name: 'nu', value: 0.01 / Math.PI }]);
  });

  test('periodic ends get a term for each order below that of the equations', () => {
    const [, , value, slope, ...more] = parseProblem(BUILTIN_PROBLEMS.schrodinger).terms;
    expect([value.name, slope.name, ...more]).toEqual(['periodic x, value', 'periodic x, first derivative']);
    expect(slope.residuals[1]).toBe(sub(unknown(1, [1], 0), unknown(1, [1], 1)));
    expect(parse('equation u_xxxt = 0\nperiodic x').terms).toHaveLength(4);
  });

  test.each([
    ['2^3^2', 512],
    ['-2^2', -4],
    ['2^-1', 0.5],
    ['2**3', 8],
    ['8/4/2', 1],
    ['1 - 2 - 3', -4],
    ['2*-3', -6],
    ['[1 + 2]*3', 9],
    ['1e-3 + .5 + 2.', 2.501],
    ['−1 – 2', -3],
    ['2·3×4÷6', 4],
    ['3² + 2⁻¹', 9.5],
    ['cos(π)', -1],
    ['ln(exp(2))', 2],
    ['sech(0)', 1],
    ['min(3, 1, 2) + max(4, 5)', 6],
    ['d(x^4, x, x, x, x)', 24],
    ['lap(t^2 + x^2 + 3*y^2)', 8],
  ])('%s is %d', (expression, value) => expect(evaluateOne(output(expression))).toBeCloseTo(value, 12));

  test('a let is substituted before differentiation', () => {
    expect(output('f_x', 'let f = u^2/2')).toBe(mul(u(), u(1)));
    expect(output('d(u_t, y, x)')).toBe(u(0, 1, 2));
    expect(output('u_0', 'let u_0 = 1')).toBe(constant(0));
  });

  test('the normal is a variable on the boundary and a number on a face', () => {
    const [, boundary, face] = parse('on boundary: dn(u) = 0\nat x = -1: dn(u) = 0').terms;
    expect(boundary.residuals[0]).toBe(add(mul(normal(1), u(1)), mul(normal(2), u(2))));
    expect(face.residuals[0]).toBe(neg(u(1)));
  });

  test('bounds, faces, shapes and whole exponents follow the constants', () => {
    const text = `domain x, y in [0, 2*L]\nunknown u\nlet L = 1, n = 2\nlet r = L/4\nequation lap(u) = u^n
      at x = 2*L: u = 0\nremove hole = disc(L, L, r)`;
    const problem = parseProblem(text, { L: 2, n: 3 });
    expect(problem.coordinates[1]).toEqual({ name: 'y', lower: 0, upper: 4 });
    expect(problem.terms[1]).toMatchObject({ name: 'at x = 2*L', region: { axis: 0, value: 4 } });
    expect(problem.shapes[0].outline).toEqual({ kind: 'disc', centre: [2, 2], radius: 0.5 });
    expect(nodesOf(problem.terms[0].residuals).map(({ op }) => op)).not.toContain('pow');
    expect(() => parseProblem(text, { r: 1 })).toThrow(
      new InputError('The problem has no constant "r". It has: L, n.'),
    );
  });

  test('a constant to find has its true value inside exact', () => {
    const problem = parse('find M = 1\nequation u = M*x\nexact u = M*x\nexact M = 4');
    expect(problem.found).toEqual([{ name: 'M', tex: 'M', guess: 1, exact: 4 }]);
    expect(variablesOf(problem.terms[0].residuals)).toContain(found(0));
    expect(problem.exact[0]).toBe(mul(4, coordinate(1)));
  });

  test('a file saved on Windows is the same problem', () => {
    const saved = `\ufeff${BUILTIN_PROBLEMS.schrodinger.normalize('NFD').replaceAll('\n', ' \r\n')}`;
    expect(parseProblem(saved)).toEqual(parseProblem(BUILTIN_PROBLEMS.schrodinger));
    expect(builtinName(saved)).toBe('schrodinger');
    expect(builtinName(saved.replace('2*sech', '3*sech'))).toBeNull();
  });
});

describe('typesetting', () => {
  test.each([
    ['nu*u_xx/2', '\\frac{\\nu\\,u_{xx}}{2}'],
    ['-(u + 1)/(x*y)/2*u', '-\\frac{u+1}{\\left(x\\,y\\right)\\cdot2}\\,u'],
    ['u*2 - -1e-3', 'u\\cdot2-\\left(-10^{-3}\\right)'],
    ['d(u^2, x, y)^(1/2)', '\\left(\\partial_{xy}\\left(u^{2}\\right)\\right)^{\\frac{1}{2}}'],
  ])('%s', (expression, tex) => {
    expect(parse(`let nu = 1\nequation ${expression} = 0`).terms[0].tex[1].replaceAll(' ', '')).toBe(`${tex}=0`);
  });

  test('KaTeX accepts every example, and awkward names', () => {
    for (const text of [...texts, `${HEAD}let a__b_ = 1, Ω2_nu = x, href = 2, µ = 3, ϕς = 4, Α = 5`]) {
      expect(typeset(parseProblem(text)).length).toBeGreaterThan(0);
    }
  });
});

describe('refusals', () => {
  test.each([
    ['equation u = 2x', 15, '2*x'],
    ['equation u = sin(x', 19, '"(" in column 17 is not closed'],
    ['equation u = sni(x)', 14, 'functions are'],
    ['equation u = Sin(x)', 14, 'Did you mean sin?'],
    ['equation u = e^x', 14, 'exp(x)'],
    ['equation u = xy', 14, 'x*y'],
    ["equation u' = 1", 11, 'u_x'],
    ['equation du/dt = 1', 10, 'derivative'],
    ['equation u_z = 1', 10, 't, x, y'],
    ['equation u_xxxxx = 1', 10, 'order 4'],
    ['equation lap(lap(u_x)) = 1', 10, 'order 4'],
    ['equation d(u, x, 2) = 1', 18, 'a coordinate for each order'],
    ['equation u = 1/0', 14, 'not a finite number'],
    ['equation dn(u) = 0', 10, 'spatial boundary'],
    ['at t = 0: dn(u) = 0', 11, 'spatial boundary'],
    ['equation x = 1', 10, 'No unknown'],
    ['equaton u = 1', 1, 'Did you mean equation?'],
    ['u(0, x) = sin(x)', 1, 'at t = 0: u'],
    ['u_t = 1', 1, 'Put "equation" before'],
    ['at t = 0: u(0, x) = 1', 11, 'takes no arguments'],
    ['at t = 0 u = 0', 1, 'colon'],
    ['lap(u) = 0', 1, 'Put "equation" before'],
    ['at t = 2: u = 0', 8, 'outside the domain'],
    ['at x = y: u = 0', 8, 'only numbers and constants'],
    ['on boundry: u = 0', 4, 'Did you mean boundary?'],
    ['let a = b, b = 1', 9, 'must come before'],
    ['let x = 1', 5, 'defined twice'],
    ['let u_x = 1', 5, 'already means a derivative'],
    ['domain z in [1, 0]', 14, 'lower bound'],
    ['exact u = u_x', 11, 'no unknown'],
    ['remove all = disc(0, 1, 9)', 8, 'leave nothing'],
    ['reference euler', 11, 'cole-hopf and split-step'],
    ['domain z1..z999999999 in [0, 1]', 8, 'at most 32 coordinates'],
  ])('%s', (line, column, hint) => {
    const error = refusal(HEAD + line);
    expect(error.message).toContain(hint);
    expect(error).toMatchObject({ line: 4, column, message: expect.stringContaining(`Line 4, column ${column}: `) });
  });

  test.each([
    ['', 'no "domain" line'],
    ['domain x1..x3 in [0, 1]\nunknown u\nequation u_x2 = 0', 'd(u, x2)'],
    ['domain t in [0, 1]\nunknown u\nequation u_t = 0\non boundary: u = 0', 'no spatial boundary'],
    [`${HEAD}remove far = disc(9, 9, 1)\non far: u = 0`, 'no points'],
    [`${HEAD}find M = 1\nexact u = M`, 'exact M ='],
    ['#'.repeat(20_001), '20,000 characters'],
    [`${HEAD}let a = ${'('.repeat(9000)}`, 'nesting'],
    [`${HEAD}let a = ${'-'.repeat(9000)}1`, 'nesting'],
    [`${HEAD}let a = ${'2^'.repeat(9000)}1`, 'nesting'],
  ])('case %#', (text, hint) => expect(refusal(text).message).toContain(hint));

  const chain = (length, step) =>
    `let a0 = sin(x*u)\n${Array.from({ length }, (_, i) => `let a${i + 1} = ${step(`a${i}`)}\n`).join('')}`;

  test('a chain of lets that doubles at each line stays small', () => {
    expect(
      nodesOf([
        output(
          'a100',
          chain(100, (a) => `${a}*sin(${a})`),
        ),
      ]).length,
    ).toBeLessThan(300);
  });

  test('one that really grows is refused', () => {
    expect(refusal(HEAD + chain(100, (a) => `sin(d(${a}, x))`).replace('x*u', 'x*y')).message).toContain('operations');
  });

  test('a long sum is not nesting', () => expect(output(Array(9000).fill('u').join('+'))).toBe(mul(9000, u())));
});

describe('any text gives a usable problem or an InputError', () => {
  function check(text) {
    let problem;
    try {
      problem = parseProblem(text);
    } catch (error) {
      if (error instanceof InputError) return;
      throw error;
    }
    typeset(problem);
    for (const { region } of problem.terms) {
      const points = samplePoints(problem, region, 5, 'latin-hypercube', randomStream(0, 'test'));
      expect(points.coordinates.every((column) => column.length === 5 && column.every(Number.isFinite))).toBe(true);
    }
    const { solution, notice } = referenceOf({ ...problem, solver: null });
    expect(solution === null).toBe(notice !== null);
  }

  const split = (text) => text.match(/[\w.]+|\s+|./gu);
  const words = fc.constantFrom(
    ...new Set([
      ...texts.flatMap(split),
      'constructor',
      '__proto__',
      '1e999',
      '1e-320',
      '²',
      '\\',
      '\0',
      'polygon',
      'keep',
    ]),
  );

  test('random text', () => {
    const soup = fc.array(words, { maxLength: 12 }).map((list) => HEAD + list.join(' '));
    fc.assert(fc.property(fc.oneof(fc.string({ unit: 'binary' }), soup), check), { numRuns: 2000 });
  });

  test('examples with words replaced, added or removed', () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), fc.array(words, { maxLength: 2 })), {
      minLength: 1,
      maxLength: 2,
    });
    fc.assert(
      fc.property(fc.constantFrom(...texts), edits, (text, list) => {
        const parts = split(text);
        for (const [place, removed, added] of list) parts.splice(place % parts.length, removed, ...added);
        check(parts.join(''));
      }),
      { numRuns: 4000 },
    );
  });

  test('examples with other numbers', () => {
    const numbers = fc.array(
      fc.constantFrom(null, null, null, null, '0', '1', '(-1)', '0.5', '1e-300', '1e-9', '1e20', '1e308'),
      { minLength: 30, maxLength: 30 },
    );
    fc.assert(
      fc.property(fc.constantFrom(...texts), numbers, (text, [...list]) =>
        check(text.replace(/\b\d[\d.]*/g, (old) => list.pop() ?? old)),
      ),
      { numRuns: 1000 },
    );
  });
});
