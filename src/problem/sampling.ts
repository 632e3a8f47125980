/** Draws points in a region, uniformly by length, area or volume. */
import { normalOn, pointOn } from './curves';
import { sectionOf } from './geometry';
import { fillUnitCube, type Layout } from './layouts';
import { type Patch, patchesOf } from './patches';
import type { Domain, Points, Region } from './problem';
import type { Random } from './random';

/** The most points proposed at once for a domain with shapes. */
const MAX_PROPOSALS = 1 << 21;

const columnsOf = (dimension: number, count: number): Float64Array[] =>
  Array.from({ length: dimension }, () => new Float64Array(count));

/** A view of some of the points, to write through. */
const windowOn = ({ coordinates, normals }: Points, start: number, count: number): Points => ({
  count,
  coordinates: coordinates.map((column) => column.subarray(start, start + count)),
  normals: normals?.map((column) => column.subarray(start, start + count)),
});

/** Sets the free coordinates, leaving a wall's position along its curve in `along`. Returns how many points it made. */
function spread(
  domain: Domain,
  free: number[],
  into: Points,
  layout: Layout,
  random: Random,
  along: Float64Array[] = [],
): number {
  const made = fillUnitCube([...along, ...free.map((axis) => into.coordinates[axis])], into.count, layout, random);
  for (const axis of free) {
    const { lower, upper } = domain.coordinates[axis];
    const column = into.coordinates[axis];
    for (let n = 0; n < made; n++) column[n] = lower + column[n] * (upper - lower);
  }
  return made;
}

/** As `spread`, but keeps only what the shapes leave. */
function spreadInside(domain: Domain, free: number[], into: Points, layout: Layout, random: Random): number {
  const { plane, share, contains } = sectionOf(domain);
  const propose = (wanted: number): { points: Points; kept: number[] } => {
    const count = Math.min(MAX_PROPOSALS, Math.ceil(wanted / share));
    const points = { count, coordinates: columnsOf(domain.coordinates.length, count) };
    const made = spread(domain, free, points, layout, random);
    const [xs, ys] = plane.map((axis) => points.coordinates[axis]);
    const kept = [];
    for (let n = 0; n < made; n++) if (contains(xs[n], ys[n])) kept.push(n);
    return { points, kept };
  };

  let made = 0;
  let wanted = into.count;
  while (made < into.count) {
    const { points, kept } = propose(wanted);
    if (layout === 'grid' && kept.length > into.count) {
      wanted *= Math.min(0.99, into.count / kept.length);
      continue;
    }
    if (layout === 'grid' && kept.length === 0) return spreadInside(domain, free, into, 'latin-hypercube', random);
    const taken = Math.min(kept.length, into.count - made);
    for (const axis of free)
      for (let n = 0; n < taken; n++) into.coordinates[axis][made + n] = points.coordinates[axis][kept[n]];
    made += taken;
    wanted = into.count - made;
    if (layout === 'grid') break;
  }
  return made;
}

function fillPatch(
  domain: Domain,
  { free, held, outward, curve }: Patch,
  into: Points,
  layout: Layout,
  random: Random,
): number {
  let made;
  if (curve) {
    const [a, b] = sectionOf(domain).plane;
    const { coordinates, normals } = into;
    made = spread(domain, free, into, layout, random, [coordinates[a]]);
    for (let n = 0; n < made; n++) {
      const s = coordinates[a][n];
      [coordinates[a][n], coordinates[b][n]] = pointOn(curve, s);
      if (normals && !held) [normals[a][n], normals[b][n]] = normalOn(curve, s);
    }
  } else made = (domain.shapes.length > 0 ? spreadInside : spread)(domain, free, into, layout, random);
  if (held) into.coordinates[held.axis].fill(held.value, 0, made);
  if (held && outward) into.normals?.[held.axis].fill(outward, 0, made);
  return made;
}

/** Exactly `count` points, except that a grid may have fewer. Points on the spatial boundary carry their normals. */
export function samplePoints(domain: Domain, region: Region, count: number, layout: Layout, random: Random): Points {
  const patches = patchesOf(domain, region);
  const dimension = domain.coordinates.length;
  const hasNormals = region.kind !== 'periodic' && patches.some(({ curve, held, outward }) => (held ? outward : curve));
  const points: Points = {
    count,
    coordinates: columnsOf(dimension, count),
    ...(hasNormals && { normals: columnsOf(dimension, count) }),
  };

  // Systematic rounding gives each patch its share of the points to within one, and exactly on average.
  const total = patches.reduce((sum, { measure }) => sum + measure, 0);
  let due = layout === 'grid' ? 0.5 : random.uniform();
  let dealt = 0;
  let made = 0;
  patches.forEach((patch, index) => {
    due += (count * patch.measure) / total;
    const share = (index === patches.length - 1 ? count : Math.min(count, Math.floor(due))) - dealt;
    dealt += share;
    if (share > 0) made += fillPatch(domain, patch, windowOn(points, made, share), layout, random);
  });
  if (made === count) return points;
  const trim = (column: Float64Array): Float64Array => column.slice(0, made);
  return {
    count: made,
    coordinates: points.coordinates.map(trim),
    ...(points.normals && { normals: points.normals.map(trim) }),
  };
}
