import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradient } from './differentiate';
import { evaluateOne } from './evaluate';
import { along, coordinate, field } from './fields';
import { apply, number } from './graph';
import { OPERATIONS } from './operations';
import { substitute } from './traverse';

const AXES = [0, 1];
const positive = (tree) => ['add', 0.5, ['mul', tree, tree]];
const bounded = (tree) => ['sin', tree];

/** Trees that stay inside each operation's domain. The leaf "u" is an unknown function of both coordinates. */
const { tree: trees } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 3, depthSize: 'xlarge' },
    fc.constantFrom('x', 'y', 'u', 'x', 'y', 'u', 0, 1, -1, 2, 0.3),
    fc.tuple(fc.constantFrom('add', 'sub', 'mul'), tie('tree'), tie('tree')),
    fc.tuple(fc.constantFrom('neg', 'sin', 'cos', 'tanh', 'atan'), tie('tree')),
    fc.tuple(fc.constantFrom('exp', 'sinh', 'cosh', 'tan'), tie('tree').map(bounded)),
    fc.tuple(fc.constantFrom('log', 'sqrt'), tie('tree').map(positive)),
    fc.tuple(fc.constant('div'), tie('tree'), tie('tree').map(positive)),
    fc.tuple(
      fc.constant('pow'),
      tie('tree').map(positive),
      fc.oneof(fc.constantFrom(-2, 0.5, 1.5, 3), tie('tree').map(bounded)),
    ),
  ),
}));
const places = fc.tuple(...AXES.map(() => fc.integer({ min: -100, max: 100 }).map((n) => n / 100)));

const U = ['sin', ['add', 'x', ['mul', 'x', 'y']]];
const leaves = { x: coordinate(0), y: coordinate(1), u: field('u') };
const graphOf = (tree) =>
  Array.isArray(tree) ? apply(tree[0], ...tree.slice(1).map(graphOf)) : (leaves[tree] ?? number(tree));

/** Without graphs, so without their simplifications. */
function valueOf(tree, place) {
  if (Array.isArray(tree)) return OPERATIONS[tree[0]](...tree.slice(1).map((arg) => valueOf(arg, place)));
  return tree === 'u' ? valueOf(U, place) : ({ x: place[0], y: place[1] }[tree] ?? tree);
}

const allAxes = [0, 1, 2, 3, 4].flatMap((xs) =>
  [0, 1, 2, 3, 4].map((ys) => [...Array(xs).fill(0), ...Array(ys).fill(1)]),
);
const jetOfU = new Map(
  allAxes.filter((axes) => axes.length <= 4).map((axes) => [field('u', axes), along(graphOf(U), axes)]),
);
const closed = (expr) => substitute([expr], jetOfU)[0];
const at = (expr, place) => evaluateOne(expr, new Map(AXES.map((axis) => [coordinate(axis), place[axis]])));

function difference(f, place, axis, h = 1e-4) {
  const shifted = (steps) => f(place.map((value, a) => value + (a === axis ? steps * h : 0)));
  return (8 * (shifted(1) - shifted(-1)) - (shifted(2) - shifted(-2))) / (12 * h);
}

function expectClose(actual, expected) {
  expect(Math.abs(actual - expected)).toBeLessThan(1e-6 * (1 + Math.abs(expected)));
}

test('simplifying keeps the value', () => {
  fc.assert(
    fc.property(trees, places, (tree, place) => expectClose(at(closed(graphOf(tree)), place), valueOf(tree, place))),
    { numRuns: 500 },
  );
});

test('each order of a total derivative, up to the fourth, is the slope of the one before', () => {
  const axesLists = fc.array(fc.constantFrom(...AXES), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(trees, axesLists, places, (tree, axes, place) => {
      const before = closed(along(graphOf(tree), axes.slice(1)));
      expectClose(
        at(closed(along(graphOf(tree), axes)), place),
        difference((p) => at(before, p), place, axes[0]),
      );
    }),
    { numRuns: 200 },
  );
});

test('the reverse-mode gradient matches finite differences', () => {
  fc.assert(
    fc.property(trees, places, (tree, place) => {
      gradient(closed(graphOf(tree)), AXES.map(coordinate)).forEach((slope, axis) =>
        expectClose(
          at(slope, place),
          difference((p) => valueOf(tree, p), place, axis),
        ),
      );
    }),
    { numRuns: 300 },
  );
});

test.each([
  [['abs', ['mul', 'x', 'y']]],
  [['min', 'x', ['mul', 'y', 'y']]],
  [['max', 'x', ['mul', 'y', 'y']]],
  [['select', ['atMost', 'x', 0], ['sin', 'y'], ['mul', 'x', 'y']]],
])('%j has the slope of the branch that holds', (tree) => {
  for (const place of [
    [0.7, 0.2],
    [-0.4, 0.9],
  ]) {
    for (const axis of AXES) {
      const expected = difference((p) => valueOf(tree, p), place, axis);
      expectClose(at(along(graphOf(tree), [axis]), place), expected);
      expectClose(at(gradient(graphOf(tree), [coordinate(axis)])[0], place), expected);
    }
  }
});
