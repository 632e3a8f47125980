import { describe, expect, test } from 'vitest';
import { BUILTIN_PROBLEMS } from './builtin';
import { parseProblem } from './parse';
import { pointsFromRows } from './points';
import { referenceOf, withOutputs } from './reference';

const files = import.meta.glob('./*/*.pde', { query: '?raw', import: 'default', eager: true });
const { burgers, schrodinger, helmholtz } = BUILTIN_PROBLEMS;
const reference = (text, constants) => referenceOf(parseProblem(text, constants));

/** The solution as a function of one point. */
function solutionOf(text, constants) {
  const { solution, notice } = reference(text, constants);
  expect(notice).toBeNull();
  return (...place) => solution(pointsFromRows([place], place.length)).map(([value]) => value);
}

const PLACES = [1e-6, 0.01, 0.2, 0.32, 0.6, 1].flatMap((t) =>
  [-1, -0.7, -0.01, -2e-4, 0.003, 0.3, 0.97].map((x) => [t, x]),
);

function expectSame(actual, expected, tolerance, places = PLACES) {
  const misses = places.flatMap((place) => actual(...place).map((value, i) => Math.abs(value - expected(...place)[i])));
  expect(Math.max(...misses)).toBeLessThan(tolerance);
}

describe('closed forms', () => {
  test.each(Object.keys(files).filter((name) => files[name].includes('exact u')))('that of %s holds', (name) => {
    expect(reference(files[name]).notice).toBeNull();
  });

  test('follow the constants', () =>
    expect(solutionOf(helmholtz, { k: 40 })(0.3, 0.5)[0]).toBeCloseTo(Math.sin(12), 12));

  test.each([
    [helmholtz.replace('exact u = sin(k*x)', 'exact u = sin(5*x)'), { k: 5.01 }, 'misses the equation'],
    [helmholtz.replace('boundary: u = sin(k*x)', 'boundary: u = 0'), {}, 'misses the condition "on boundary"'],
    [helmholtz.replace('on boundary', 'periodic x\non boundary'), {}, 'misses the condition "periodic x, value"'],
    [helmholtz.replaceAll('sin(k*x)', '1e-9*sin(4*x)'), {}, 'misses the equation'],
    [helmholtz.replace('exact u = sin(k*x)', 'exact u = log(x - 0.5)'), {}, 'not finite'],
    [helmholtz.replace('unknown u', 'unknown u, v'), {}, 'no "exact" line for v'],
    [files['./examples/cooled-slab.pde'], {}, 'no "exact" solution'],
  ])('are dropped when they do not hold (%#)', (text, constants, notice) => {
    expect(reference(text, constants)).toEqual({ solution: null, notice: expect.stringContaining(notice) });
  });
});

describe('Cole–Hopf', () => {
  test("matches Raissi's data", () => {
    const u = solutionOf(burgers);
    for (const [t, x, value] of [
      [0.98, -0.7725490196, 0.1746326396],
      [0.88, -0.003921568627, 0.3601667066],
      [0.48, 0.003921568627, -0.5275548621],
    ])
      expect(u(t, x)[0]).toBeCloseTo(value, 7);
  });

  /** The textbook form, with (x − y)/t in place of u₀ and the potential in closed form, on very many nodes. */
  const bruteForce = (nu) => (t, x) => {
    const reach = t + 12 * Math.sqrt(nu * t);
    const gaps = Float64Array.from({ length: 20_001 }, (_, n) => reach * (n / 10_000 - 1));
    const exponents = gaps.map(
      (gap) => -(gap * gap) / (4 * nu * t) - Math.cos(Math.PI * (x - gap)) / (2 * Math.PI * nu),
    );
    const peak = Math.max(...exponents);
    const integral = (f) => gaps.reduce((sum, gap, n) => sum + f(gap) * Math.exp(exponents[n] - peak), 0);
    return [integral((gap) => gap / t) / integral(() => 1)];
  };

  test.each([1e-4, 1e-3, 1e-2, 0.1, 1])('is right at a viscosity of %d', (nu) => {
    const u = solutionOf(burgers, { nu });
    expectSame(u, bruteForce(nu), 1e-6);
    const h = 5e-4;
    for (const [t, x] of [
      [0.2, 0.1],
      [0.7, -0.4],
    ]) {
      const [[here], [left], [right], [before], [after]] = [
        u(t, x),
        u(t, x - h),
        u(t, x + h),
        u(t - h, x),
        u(t + h, x),
      ];
      expect(
        (after - before + here * (right - left)) / (2 * h) - (nu * (left - 2 * here + right)) / h ** 2,
      ).toBeCloseTo(0, 4);
    }
  });

  test('takes another initial state, box and order of coordinates', () => {
    const wood = '2*nu*pi*exp(-nu*pi^2*t)*sin(pi*x)/(2 + exp(-nu*pi^2*t)*cos(pi*x))/3';
    const text = `domain x in [0, 1], t in [1, 2]\nunknown u\nlet nu = 0.05\nequation u_t + 3*u*u_x = nu*u_xx\nat t = 1: u = ${wood}\non boundary: u = 0\n`;
    expectSame(solutionOf(`${text}reference cole-hopf`), solutionOf(`${text}exact u = ${wood}`), 1e-8, [
      [0.3, 1],
      [0.8, 1.4],
      [1, 2],
    ]);
  });

  test('carries a periodic state along with its mean', () => {
    const drifting = solutionOf(
      burgers.replace(/at x.*\n.*\n/, 'periodic x\n').replace('-sin(pi*x)', '0.5 - sin(pi*x)'),
    );
    const still = solutionOf(burgers);
    expectSame(
      (t, x) => drifting(t, x + t / 2),
      (t, x) => [still(t, x)[0] + 0.5],
      1e-6,
    );
  });

  test.each([
    burgers.replace(/equation.*/, 'equation 2*d(nu*u_x - u^2/2, x) = 2*u_t'),
    burgers.replace('let nu = 0.01/pi', 'find nu = 1\nexact nu = 0.01/pi'),
  ])('recognises the equation however it is written (%#)', (text) =>
    expectSame(solutionOf(text), solutionOf(burgers), 1e-9),
  );

  test.each([
    ['nu*u_xx', 'nu*u_xx + 1e-9*u'],
    ['nu*u_xx', 'nu*x*u_xx'],
    ['u*u_x', 'max(u, -5)*u_x'],
    ['0.01/pi', '0'],
    ['0.01/pi', '-0.1'],
    ['x = 1: u = 0', 'x = 1: u = 1'],
    ['x = 1: u = 0', 'x = 1: u_x = 0'],
    ['x = 1: u = 0', 'x = 1: u = t'],
    ['at x = 1: u = 0', ''],
    ['at t = 0', 'at t = 1'],
    ['reference', 'at x = 0.5: u = 0\nreference'],
    ['let nu', 'find nu'],
    ['cole-hopf', 'split-step'],
  ])('is dropped when %s becomes %s', (from, to) => {
    expect(reference(burgers.replace(from, to))).toEqual({
      solution: null,
      notice: expect.stringContaining('not known to be of that kind'),
    });
  });

  test('is dropped where it cannot be accurate', () => {
    expect(reference(burgers, { nu: 1e-9 }).notice).toContain('not accurate');
    expect(reference(burgers.replace('-sin(pi*x)', 'log(x)')).notice).toContain('not accurate');
  });
});

describe('split-step', () => {
  test("matches Raissi's data", () => {
    const h = solutionOf(schrodinger);
    for (const [t, x, ...values] of [
      [0.1413716694, -1.5234375, 0.8107880273, 0.1156944579],
      [1.146681319, 4.9609375, 0.0310346393, 0.03531986405],
    ])
      expectSame(h, () => values, 1e-7, [[t, x]]);
  });

  test('follows a moving soliton for other coefficients, between its frames and nodes', () => {
    const [envelope, phase] = ['sech(x - 2*t)', 'x/2 + 1.5*t'];
    const soliton = `u = ${envelope}*cos(${phase}), v = ${envelope}*sin(${phase})`;
    const equations = `domain t in [0, 1], x in [-20, 20]\nunknown u, v\nlet a = 1\nlet r = 4*(u^2 + v^2)
      equation u_t = -a*v_xx - r*v, v_t = a*u_xx + r*u\nat t = 0: ${soliton}\n`;
    const solved = solutionOf(`${equations}periodic x\nreference split-step`, { a: 2 });
    expectSame(solved, solutionOf(`${equations}exact ${soliton}`, { a: 2 }), 1e-6, [
      [0, 0.1],
      [0.12345, -1.01],
      [0.7777, 2.2],
      [1, 3],
    ]);
  });

  test.each([
    ['v_xx/2', 'v_xx/3', 'that kind'],
    ['u^2 + v^2', 'u^2 + 2*v^2', 'that kind'],
    ['periodic x', 'on boundary: u = 0, v = 0', 'that kind'],
    ['2*sech(x)', 'x', 'not accurate'],
  ])('is dropped when %s becomes %s', (from, to, notice) => {
    expect(reference(schrodinger.replace(from, to))).toEqual({
      solution: null,
      notice: expect.stringContaining(notice),
    });
  });
});

test('outputs follow the unknowns, and are NaN where they need a derivative', () => {
  const problem = parseProblem(`${schrodinger}output slope = h_x`);
  const columns = withOutputs(problem, pointsFromRows([[0, 0]], 2), [Float64Array.of(3), Float64Array.of(4)]);
  expect(columns.map(([value]) => value)).toEqual([3, 4, 5, NaN]);
});
