/**
 * What the shapes leave of the box. They cut the plane of the first two spatial coordinates, so a domain is a plane
 * section times an interval for each other coordinate.
 */
import { areaUnder, type Curve, curvesOf, distanceTo, lengthOf, meetings, normalOn, partOf, pointOn } from './curves';
import type { Domain, Outline, Points } from './problem';

/** A piece of the section's boundary, with the domain on its left. */
export interface Border {
  curve: Curve;
  /** The shapes whose outlines it lies on. */
  shapes: number[];
  /** Whether it lies on a periodic face of the box. */
  periodic: boolean;
}

export interface Section {
  /** The axes of the plane. */
  plane: number[];
  borders: Border[];
  /** Of the box's area in the plane. */
  share: number;
  /** Whether a point is strictly inside. */
  contains(x: number, y: number): boolean;
  /** The parts of `curve` that touch the section, as do the same parts of each of its `partners`. */
  within(curve: Curve, ...partners: Curve[]): Curve[];
}

export const spatialAxes = ({ coordinates, timeAxis }: Domain): number[] =>
  [...coordinates.keys()].filter((axis) => axis !== timeAxis);

export const planeOf = (domain: Domain): number[] => spatialAxes(domain).slice(0, 2);

/** Its sides are, in order, y = y0, x = x1, y = y1 and x = x0. */
// prettier-ignore
export const boxOutline = (x0: number, x1: number, y0: number, y1: number): Outline =>
  ({ kind: 'polygon', vertices: [[x0, y0], [x1, y0], [x1, y1], [x0, y1]] });

/** A polygon holds the points from which a ray crosses it an odd number of times. */
function encloses(outline: Outline, x: number, y: number): boolean {
  if (outline.kind === 'disc') return (x - outline.centre[0]) ** 2 + (y - outline.centre[1]) ** 2 < outline.radius ** 2;
  const { vertices } = outline;
  let inside = false;
  for (let i = 0, j = vertices.length - 1; i < vertices.length; j = i++) {
    const a = vertices[i];
    const b = vertices[j];
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0])) inside = !inside;
  }
  return inside;
}

function buildSection(domain: Domain): Section {
  const plane = planeOf(domain);
  const [X, Y] = plane.map((axis) => domain.coordinates[axis]);
  const tolerance = 1e-9 * Math.min(X.upper - X.lower, Y.upper - Y.lower);
  const contains = (x: number, y: number): boolean =>
    x > X.lower &&
    x < X.upper &&
    y > Y.lower &&
    y < Y.upper &&
    domain.shapes.every(({ keep, outline }) => encloses(outline, x, y) === keep);

  const sides = curvesOf(boxOutline(X.lower, X.upper, Y.lower, Y.upper));
  const edges = [
    ...sides.map((curve, side) => ({
      curve,
      shape: -1,
      periodic: domain.periodicAxes.includes(plane[1 - (side % 2)]),
    })),
    ...domain.shapes.flatMap(({ outline }, shape) =>
      curvesOf(outline).map((curve) => ({ curve, shape, periodic: false })),
    ),
  ];

  /** The stretches of s between the places where any of `curves` meets an edge. Along one, nothing changes. */
  function stretches(curves: Curve[]): [number, number][] {
    const cuts = curves.flatMap((curve) =>
      edges.flatMap((edge) => (edge.curve === curve ? [] : meetings(curve, edge.curve, tolerance))),
    );
    const ends = [0, ...cuts.sort((a, b) => a - b), 1];
    const all = ends.slice(1).map((end, i): [number, number] => [ends[i], end]);
    return all.filter(([s0, s1]) => (s1 - s0) * lengthOf(curves[0]) > 1000 * tolerance);
  }

  /** Whether the section lies just to the left of the point at s, and just to the right. */
  function flanks(curve: Curve, s: number): boolean[] {
    const [[x, y], [nx, ny]] = [pointOn(curve, s), normalOn(curve, s)];
    return [-2 * tolerance, 2 * tolerance].map((step) => contains(x + step * nx, y + step * ny));
  }

  const borders = edges.flatMap((edge) =>
    stretches([edge.curve]).flatMap(([s0, s1]): Border[] => {
      const [left, right] = flanks(edge.curve, (s0 + s1) / 2);
      if (left === right) return [];
      const middle = pointOn(edge.curve, (s0 + s1) / 2);
      const overlapping = edges.filter((other) => other === edge || distanceTo(other.curve, middle) <= tolerance);
      if (overlapping[0] !== edge) return [];
      const curve = left ? partOf(edge.curve, s0, s1) : partOf(edge.curve, s1, s0);
      return [
        { curve, shapes: overlapping.map(({ shape }) => shape).filter((shape) => shape >= 0), periodic: edge.periodic },
      ];
    }),
  );
  const area = borders.reduce((total, { curve }) => total + areaUnder(curve, X.lower), 0);

  return {
    plane,
    borders,
    share: area / ((X.upper - X.lower) * (Y.upper - Y.lower)),
    contains,
    within: (...curves) =>
      stretches(curves)
        .filter(([s0, s1]) => curves.every((curve) => flanks(curve, (s0 + s1) / 2).includes(true)))
        .map(([s0, s1]) => partOf(curves[0], s0, s1)),
  };
}

const sections = new WeakMap<Domain['shapes'], Section>();

/** Only for a domain with shapes. */
export function sectionOf(domain: Domain): Section {
  const section = sections.get(domain.shapes) ?? buildSection(domain);
  sections.set(domain.shapes, section);
  return section;
}

/** 1 for each point that lies in the domain or on its boundary, to within `tolerance` as a share of the box. */
export function insideMask(domain: Domain, { count, coordinates }: Points, tolerance = 1e-6): Uint8Array {
  const mask = new Uint8Array(count).fill(1);
  const slack = domain.coordinates.map(({ lower, upper }) => tolerance * (upper - lower));
  domain.coordinates.forEach(({ lower, upper }, axis) => {
    coordinates[axis].forEach((x, n) => {
      if (!(x >= lower - slack[axis] && x <= upper + slack[axis])) mask[n] = 0;
    });
  });
  if (domain.shapes.length === 0) return mask;

  // Looking around a point keeps the boundary but drops the sides of the box that a shape has cut away.
  const { plane, contains } = sectionOf(domain);
  const [xs, ys] = plane.map((axis) => coordinates[axis]);
  const angles = Array.from({ length: 8 }, (_, k) => 0.3 + (k * Math.PI) / 4);
  const around = [
    [0, 0],
    ...angles.map((angle) => [Math.cos(angle) * slack[plane[0]], Math.sin(angle) * slack[plane[1]]]),
  ];
  return mask.map((inBox, n) => Number(inBox && around.some(([dx, dy]) => contains(xs[n] + dx, ys[n] + dy))));
}
