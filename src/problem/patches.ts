/** A region as patches, each the image of a unit cube under a map that keeps a uniform spread uniform. */
import { type Curve, lengthOf, type Pair } from './curves';
import { sectionOf, spatialAxes } from './geometry';
import type { Domain, Region } from './problem';

export interface Patch {
  /** Length, area or volume as a share of the box's volume, which is all that comparing patches needs. */
  measure: number;
  /** The axes that run over their whole range, less what the shapes cut away if the plane's axes are among them. */
  free: number[];
  /** A flat patch holds one axis at a value. */
  held?: { axis: number; value: number };
  /** On a flat part of the spatial boundary, the normal's component along the held axis. */
  outward?: 1 | -1;
  /** A wall follows a curve in the plane of the shapes. */
  curve?: Curve;
}

const extent = ({ coordinates }: Domain, axis: number): number => coordinates[axis].upper - coordinates[axis].lower;
const axesBut = ({ coordinates }: Domain, taken: number[]): number[] =>
  [...coordinates.keys()].filter((axis) => !taken.includes(axis));
const isCut = (domain: Domain, axis: number): boolean =>
  domain.shapes.length > 0 && sectionOf(domain).plane.includes(axis);

function wall(domain: Domain, curve: Curve): Patch {
  const { plane } = sectionOf(domain);
  return {
    measure: lengthOf(curve) / extent(domain, plane[0]) / extent(domain, plane[1]),
    free: axesBut(domain, plane),
    curve,
  };
}

/** The domain's points where `axis` is `value`, and which would also be in it at each of the values `partners`. */
function slice(domain: Domain, axis: number, value: number, ...partners: number[]): Patch[] {
  const { lower, upper } = domain.coordinates[axis];
  const outward = axis === domain.timeAxis ? undefined : value === lower ? -1 : value === upper ? 1 : undefined;
  const flat = { held: { axis, value }, outward } as const;
  if (!isCut(domain, axis)) {
    const share = domain.shapes.length > 0 ? sectionOf(domain).share : 1;
    return [{ ...flat, measure: share / extent(domain, axis), free: axesBut(domain, [axis]) }];
  }
  const { plane, within } = sectionOf(domain);
  const across = domain.coordinates[plane[0] + plane[1] - axis];
  const pair = (held: number, other: number): Pair => (axis === plane[0] ? [held, other] : [other, held]);
  const line = (held: number): Curve => ({
    kind: 'line',
    from: pair(held, across.lower),
    to: pair(held, across.upper),
  });
  return within(line(value), ...partners.map(line)).map((curve) => ({ ...wall(domain, curve), ...flat }));
}

function boundary(domain: Domain): Patch[] {
  const borders = domain.shapes.length > 0 ? sectionOf(domain).borders : [];
  const flatAxes = spatialAxes(domain).filter((axis) => !domain.periodicAxes.includes(axis) && !isCut(domain, axis));
  return [
    ...borders.filter(({ periodic }) => !periodic).map(({ curve }) => wall(domain, curve)),
    ...flatAxes.flatMap((axis) =>
      [domain.coordinates[axis].lower, domain.coordinates[axis].upper].flatMap((end) => slice(domain, axis, end)),
    ),
  ];
}

/** None, if the region does not touch the domain. */
export function patchesOf(domain: Domain, region: Region): Patch[] {
  switch (region.kind) {
    case 'interior':
      return [{ measure: 1, free: axesBut(domain, []) }];
    case 'face':
      return slice(domain, region.axis, region.value);
    case 'periodic':
      return slice(domain, region.axis, domain.coordinates[region.axis].lower, domain.coordinates[region.axis].upper);
    case 'boundary':
      return boundary(domain);
    case 'shape':
      return sectionOf(domain)
        .borders.filter(({ shapes }) => shapes.includes(region.shape))
        .map(({ curve }) => wall(domain, curve));
  }
}
