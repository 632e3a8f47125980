/** Straight lines and circular arcs in the plane. Each runs at constant speed as s goes from 0 to 1. */
import type { Outline } from './problem';

export type Pair = [number, number];

export interface Line {
  kind: 'line';
  from: Pair;
  to: Pair;
}

/** From one angle to another, clockwise if `to` is the smaller. */
export interface Arc {
  kind: 'arc';
  centre: Pair;
  radius: number;
  from: number;
  to: number;
}

export type Curve = Line | Arc;

const TURN = 2 * Math.PI;
const minus = (a: Pair, b: Pair): Pair => [a[0] - b[0], a[1] - b[1]];
const dot = (a: Pair, b: Pair): number => a[0] * b[0] + a[1] * b[1];
const cross = (a: Pair, b: Pair): number => a[0] * b[1] - a[1] * b[0];
const between = (from: number, to: number, s: number): number => from + s * (to - from);

export function curvesOf(outline: Outline): Curve[] {
  if (outline.kind === 'disc') return [{ ...outline, kind: 'arc', from: 0, to: TURN }];
  const lines = outline.vertices.map((from, i, all): Line => ({ kind: 'line', from, to: all[(i + 1) % all.length] }));
  return lines.filter((line) => lengthOf(line) > 0);
}

export const lengthOf = (curve: Curve): number =>
  curve.kind === 'line' ? Math.hypot(...minus(curve.to, curve.from)) : curve.radius * Math.abs(curve.to - curve.from);

export function pointOn(curve: Curve, s: number): Pair {
  if (curve.kind === 'line') return [between(curve.from[0], curve.to[0], s), between(curve.from[1], curve.to[1], s)];
  const angle = between(curve.from, curve.to, s);
  return [curve.centre[0] + curve.radius * Math.cos(angle), curve.centre[1] + curve.radius * Math.sin(angle)];
}

/** The unit normal to the right of the direction of travel. */
export function normalOn(curve: Curve, s: number): Pair {
  if (curve.kind === 'line') {
    const length = lengthOf(curve);
    return [(curve.to[1] - curve.from[1]) / length, (curve.from[0] - curve.to[0]) / length];
  }
  const [angle, sign] = [between(curve.from, curve.to, s), Math.sign(curve.to - curve.from)];
  return [sign * Math.cos(angle), sign * Math.sin(angle)];
}

/** The part from s0 to s1, which runs backwards if s1 is the smaller. */
export const partOf = (curve: Curve, s0: number, s1: number): Curve =>
  curve.kind === 'line'
    ? { ...curve, from: pointOn(curve, s0), to: pointOn(curve, s1) }
    : { ...curve, from: between(curve.from, curve.to, s0), to: between(curve.from, curve.to, s1) };

/** The s of the nearest point on a line or a whole circle. */
export function nearestOn(curve: Curve, point: Pair): number {
  if (curve.kind === 'line') {
    const step = minus(curve.to, curve.from);
    return Math.min(1, Math.max(0, dot(minus(point, curve.from), step) / dot(step, step)));
  }
  const [x, y] = minus(point, curve.centre);
  return (Math.atan2(y, x) / TURN + 1) % 1;
}

export const distanceTo = (curve: Curve, point: Pair): number =>
  Math.hypot(...minus(point, pointOn(curve, nearestOn(curve, point))));

/** The two points of a circle that lie `offset` along the unit vector `direction` from its centre, or the nearest to that. */
function chord({ centre, radius }: Arc, [x, y]: Pair, offset: number): Pair[] {
  const half = Math.sqrt(Math.max(0, radius ** 2 - offset ** 2));
  return [half, -half].map((side) => [centre[0] + offset * x - side * y, centre[1] + offset * y + side * x]);
}

function candidates(a: Curve, b: Curve): Pair[] {
  if (a.kind === 'line' && b.kind === 'line') {
    const step = minus(b.to, b.from);
    return [b.from, b.to, pointOn(a, cross(minus(b.from, a.from), step) / cross(minus(a.to, a.from), step))];
  }
  if (a.kind === 'line') return candidates(b, a);
  if (b.kind === 'line') return chord(a, normalOn(b, 0), dot(minus(b.from, a.centre), normalOn(b, 0)));
  const [x, y] = minus(b.centre, a.centre);
  const gap = Math.hypot(x, y);
  return chord(a, [x / gap, y / gap], (gap ** 2 + a.radius ** 2 - b.radius ** 2) / (2 * gap));
}

/** The s at which a line or whole circle crosses, touches or stops overlapping another. */
export const meetings = (curve: Curve, other: Curve, tolerance: number): number[] =>
  candidates(curve, other)
    .filter((point) => distanceTo(curve, point) <= tolerance && distanceTo(other, point) <= tolerance)
    .map((point) => nearestOn(curve, point));

/** ∫ (x − x0) dy along the curve. Around a region that lies on the left, these add up to its area. */
export function areaUnder(curve: Curve, x0: number): number {
  const [[xa, ya], [xb, yb]] = [pointOn(curve, 0), pointOn(curve, 1)];
  const underChord = ((xa + xb) / 2 - x0) * (yb - ya);
  if (curve.kind === 'line') return underChord;
  const angle = curve.to - curve.from;
  return underChord + (curve.radius ** 2 * (angle - Math.sin(angle))) / 2;
}
