import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { insideMask, sectionOf } from './geometry';
import { parseProblem } from './parse';
import { pointsFromRows, rowsOf, selectPoints } from './points';
import { InputError } from './problem';
import { randomStream } from './random';
import { samplePoints } from './sampling';

const files = import.meta.glob('./*/*.pde', { query: '?raw', import: 'default', eager: true });
const LAYOUTS = ['latin-hypercube', 'uniform', 'grid'];
const BOUNDARY = { kind: 'boundary' };
const problemOn = (domain) => parseProblem(`${domain}\nunknown u\nequation lap(u) = 0`);
const draw = (problem, region, count, layout = 'latin-hypercube') =>
  samplePoints(problem, region, count, layout, randomStream(1, 'test'));
const shareOf = (points, holds) => rowsOf(points).filter(holds).length / points.count;
const lShape = parseProblem(files['./examples/l-shape-with-hole.pde']);

/** Each point, moved along its normal. */
const moved = ({ count, coordinates, normals }, step) => ({
  count,
  coordinates: coordinates.map((column, axis) => column.map((x, n) => x + step * normals[axis][n])),
});

function expectOnBoundary(problem, points) {
  expect(insideMask(problem, moved(points, 1e-7), 1e-10)).not.toContain(1);
  expect(insideMask(problem, moved(points, -1e-7), 1e-10)).not.toContain(0);
  for (const normal of rowsOf({ ...points, coordinates: points.normals }))
    expect(Math.hypot(...normal)).toBeCloseTo(1, 12);
}

test.each(Object.keys(files))('every term of %s gets its points in every layout', (name) => {
  const problem = parseProblem(files[name]);
  for (const { region } of problem.terms) {
    for (const layout of LAYOUTS) {
      for (const count of [1, 37, 300]) {
        const points = draw(problem, region, count, layout);
        expect(points.count).toBeGreaterThanOrEqual(layout === 'grid' ? count / 2 : count);
        expect(points.count).toBeLessThanOrEqual(count);
        expect(points.coordinates.map(({ length }) => length)).toEqual(problem.coordinates.map(() => points.count));
        expect(insideMask(problem, points)).not.toContain(0);
        if (region.kind === 'face') expect(new Set(points.coordinates[region.axis])).toEqual(new Set([region.value]));
        if (region.kind === 'boundary') expectOnBoundary(problem, points);
      }
    }
  }
});

describe('layouts', () => {
  const box = problemOn('domain t in [0, 1], x in [0, 1], y in [0, 1]');
  const strata = (column) => new Set(column.map((x) => Math.floor(x * column.length))).size;

  test('a Latin hypercube has a point in each stratum of each free coordinate, in unrelated orders', () => {
    const { coordinates } = draw(box, { kind: 'interior' }, 1000);
    expect(coordinates.map(strata)).toEqual([1000, 1000, 1000]);
    expect(shareOf({ count: 1000, coordinates }, ([t, x]) => t < 0.5 && x < 0.5)).toBeCloseTo(0.25, 1);
    expect(draw(box, { kind: 'face', axis: 0, value: 0 }, 100).coordinates.map(strata)).toEqual([1, 100, 100]);
  });

  test('a grid is the largest full one', () => {
    expect([1000, 1099, 1100].map((count) => draw(box, { kind: 'interior' }, count, 'grid').count)).toEqual([
      1000, 1000, 1100,
    ]);
    expect(new Set(rowsOf(draw(box, { kind: 'interior' }, 1100, 'grid')).map(String)).size).toBe(1100);
  });

  test('a million points fill a domain with holes evenly', () => {
    const [xs] = draw(lShape, { kind: 'interior' }, 1e6).coordinates;
    expect(xs.filter((x) => x > 0.5).length / 1e6).toBeCloseTo(0.25 / (0.75 - Math.PI / 64), 2);
  });
});

describe('boundaries', () => {
  test('in one dimension both ends count equally', () => {
    for (const layout of LAYOUTS)
      expect(shareOf(draw(problemOn('domain x in [2, 9]'), BOUNDARY, 10, layout), ([x]) => x === 2)).toBe(0.5);
  });

  test('faces count by area, and periodic ones not at all', () => {
    const points = draw(problemOn('domain x in [0, 1], y in [0, 3], z in [0, 5]\nperiodic z'), BOUNDARY, 800);
    expect(shareOf(points, ([x]) => x === 0 || x === 1)).toBe(0.75);
    expect(shareOf(points, ([, y]) => y === 0 || y === 3)).toBe(0.25);
  });

  test('a hole counts by its length, and the sides that a notch removes do not count', () => {
    const onHole = ([x, y]) => Math.abs(Math.hypot(x - 0.25, y - 0.5) - 0.125) < 1e-12;
    expect(shareOf(draw(lShape, BOUNDARY, 10_000), onHole)).toBeCloseTo(Math.PI / 4 / (4 + Math.PI / 4), 3);
    expect(shareOf(draw(lShape, { kind: 'shape', shape: 1 }, 100), onHole)).toBe(1);
    expect(shareOf(draw(lShape, { kind: 'shape', shape: 0 }, 100), ([x, y]) => Math.min(x, y) === 0.5)).toBe(1);
    expect(shareOf(draw(lShape, { kind: 'face', axis: 0, value: 1 }, 100), ([x, y]) => x === 1 && y <= 0.5)).toBe(1);
    expect([
      ...insideMask(
        lShape,
        pointsFromRows(
          [
            [1, 0.75],
            [0.5, 0.75],
            [0, 0],
            [0.25, 0.5],
            [NaN, 0],
          ],
          2,
        ),
      ),
    ]).toEqual([0, 1, 1, 0, 0]);
  });

  test('a cylinder that touches its box has a wall and two caps', () => {
    const cylinder = problemOn('domain x, y in [-1, 1], z in [0, 3]\nkeep rim = disc(0, 0, 1)');
    const points = draw(cylinder, BOUNDARY, 4000);
    expect(shareOf(points, ([, , z]) => z === 0 || z === 3)).toBeCloseTo(0.25, 3);
    expectOnBoundary(cylinder, points);
  });

  test('a periodic point and its partner are both in the domain', () => {
    const channel = problemOn('domain x, y in [0, 1]\nperiodic x\nremove step = box(0.8, 1, 0, 0.4)');
    expect(shareOf(draw(channel, channel.terms[1].region, 50), ([x, y]) => x === 0 && y >= 0.4)).toBe(1);
  });

  test('shapes that overlap, touch and share edges give the right area and outward normals', () => {
    const quarter = fc.integer({ min: -1, max: 5 }).map((n) => n / 4);
    const size = fc.constantFrom(0.25, 0.5, 1);
    const outline = fc.oneof(
      fc.tuple(quarter, quarter, size).map((args) => `disc(${args})`),
      fc.tuple(quarter, size, quarter, size).map(([x, w, y, h]) => `box(${[x, x + w, y, y + h]})`),
      fc.array(fc.tuple(quarter, quarter), { minLength: 3, maxLength: 5 }).map((corners) => `polygon(${corners})`),
    );
    const square = draw(problemOn('domain x, y in [0, 1]'), { kind: 'interior' }, 10_000);
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.constantFrom('remove', 'remove', 'keep'), outline), { minLength: 1, maxLength: 3 }),
        (shapes) => {
          let problem;
          try {
            problem = problemOn(
              `domain x, y in [0, 1]\n${shapes.map(([verb, shape], i) => `${verb} s${i} = ${shape}`).join('\n')}`,
            );
          } catch (error) {
            fc.pre(!(error instanceof InputError && error.message.includes('leave nothing')));
            throw error;
          }
          const share = insideMask(problem, square).reduce((sum, inside) => sum + inside, 0) / square.count;
          expect(Math.abs(sectionOf(problem).share - share)).toBeLessThan(0.015);
          expectOnBoundary(problem, draw(problem, BOUNDARY, 40));
        },
      ),
      { numRuns: 150 },
    );
  });
});

test('selecting points keeps their normals', () => {
  const points = draw(lShape, BOUNDARY, 9);
  const pick = (column) => Float64Array.of(column[8], column[0]);
  expect(selectPoints(points, [8, 0])).toEqual({
    count: 2,
    coordinates: points.coordinates.map(pick),
    normals: points.normals.map(pick),
  });
});

describe('random streams', () => {
  test('depend on each part of their key and on nothing else', () => {
    const keys = [
      [0, 'a'],
      [1, 'a'],
      [0, 'b'],
      [0, 'a', 0],
      [0, 'a', 0, 1],
      [0, 'a', 1, 0],
      [0, 'a'],
    ];
    expect(new Set(keys.map((key) => randomStream(...key).uniform())).size).toBe(keys.length - 1);
  });

  test('of neighbouring indices start with unrelated normal values', () => {
    const firsts = Array.from({ length: 20_000 }, (_, index) => randomStream(0, 'test', index).normal());
    const mean = (f) => firsts.reduce((sum, z, n) => sum + f(z, n), 0) / firsts.length;
    for (const moment of [mean((z) => z), mean((z) => z * z - 1), mean((z, n) => z * firsts.at(n - 1))])
      expect(Math.abs(moment)).toBeLessThan(0.03);
  });
});
