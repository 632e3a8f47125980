/** Turns `domain`, `periodic`, `keep` and `remove` into a domain, at the constants' current values. */
import { boxOutline, planeOf, sectionOf } from '../geometry';
import type { Coordinate, Domain, Outline, Shape } from '../problem';
import { checkLimit, fail } from './errors';
import type { Scope } from './scope';
import type { Statements } from './statements';
import type { Syntax } from './syntax';

/** Below this share of the box, drawing points by rejection would take too long. */
const SMALLEST_SHARE = 1e-3;
const LARGEST_BOUND = 1e30;

function outlineOf(syntax: Syntax, scope: Scope): Outline {
  const { token } = syntax;
  const values = syntax.kind === 'call' ? syntax.args.map((arg) => scope.value(arg, 'A shape')) : [];
  const [a, b, c, d] = values;
  switch (token.text) {
    case 'disc':
    case 'disk':
      if (values.length !== 3 || c <= 0) fail(token, 'A disc is disc(cx, cy, r), with r above 0.');
      return { kind: 'disc', centre: [a, b], radius: c };
    case 'box':
      if (values.length !== 4 || a >= b || c >= d)
        fail(token, 'A box is box(x0, x1, y0, y1), with x0 < x1 and y0 < y1.');
      return boxOutline(a, b, c, d);
    case 'polygon':
      if (values.length < 6 || values.length % 2)
        fail(token, 'A polygon is polygon(x, y, x, y, …), with three or more corners.');
      return {
        kind: 'polygon',
        vertices: values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]] as [number, number]])),
      };
    default:
      fail(token, 'The shapes are disc(cx, cy, r), box(x0, x1, y0, y1) and polygon(x, y, x, y, …).');
  }
}

function shapesOf({ shapes }: Statements, scope: Scope): Shape[] {
  let corners = 0;
  return shapes.map(({ name, value, keep }, index) => {
    checkLimit(name, 'shapes', index + 1);
    if (name.text.toLowerCase() === 'boundary' || shapes.findIndex((other) => other.name.text === name.text) < index)
      fail(name, `The name ${name.text} is taken: choose another for this shape.`);
    const outline = outlineOf(value, scope);
    if (outline.kind === 'polygon')
      checkLimit(name, 'corners of polygons and boxes', (corners += outline.vertices.length));
    return { name: name.text, keep, outline };
  });
}

function coordinatesOf({ domain }: Statements, scope: Scope): Coordinate[] {
  return domain.map(({ name, ...bounds }) => {
    const [lower, upper] = [bounds.lower, bounds.upper].map((bound) => scope.value(bound, 'A bound of the domain'));
    if (lower >= upper)
      fail(bounds.lower.token, `${name.text} needs a lower bound below its upper, but has [${lower}, ${upper}].`);
    if (Math.max(-lower, upper) > LARGEST_BOUND)
      fail(name, `The bounds of ${name.text} must lie within ±${LARGEST_BOUND}.`);
    return { name: name.text, lower, upper };
  });
}

export function domainOf(statements: Statements, scope: Scope): Domain {
  const coordinates = coordinatesOf(statements, scope);
  const time = coordinates.findIndex(({ name }) => name === 't');
  const periodicAxes: number[] = [];
  for (const { kind, name } of statements.conditions) {
    if (kind !== 'periodic') continue;
    if (periodicAxes.includes(scope.axisOf(name))) fail(name, `${name.text} is periodic already.`);
    periodicAxes.push(scope.axisOf(name));
  }
  const domain = { coordinates, timeAxis: time < 0 ? null : time, periodicAxes, shapes: shapesOf(statements, scope) };

  const last = statements.shapes.at(-1)?.name;
  if (last && planeOf(domain).length < 2) fail(last, 'A shape needs two coordinates other than t.');
  if (last && !(sectionOf(domain).share >= SMALLEST_SHARE))
    fail(last, 'The shapes leave nothing of the domain, or under a thousandth of its box.');
  return domain;
}
