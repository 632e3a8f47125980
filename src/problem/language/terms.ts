/** Turns equations and conditions into terms. */
import { fieldOf } from '../../expr/fields';
import { type Expr, number, sub } from '../../expr/graph';
import { substitute, variablesOf } from '../../expr/traverse';
import { patchesOf } from '../patches';
import { type Domain, normal, type Problem, type Region, type Term, unknown } from '../problem';
import { checkLimit, fail, type Position, suggest } from './errors';
import type { Scope } from './scope';
import type { Condition, Equality, Statements } from './statements';
import type { Syntax } from './syntax';
import { nameTex, texOf } from './tex';

type Setting = Domain & Pick<Problem, 'unknowns'>;

const ORDERS = ['value', 'first derivative', 'second derivative', 'third derivative'];

export function refuseNormals(expr: Expr, domain: Domain, at: Position): void {
  const variables = variablesOf([expr]);
  if (domain.coordinates.some((_, axis) => variables.includes(normal(axis))))
    fail(at, 'dn has a meaning only in a condition on the spatial boundary.');
}

/** In `u = sin(pi*u)`, the second u stands for a coordinate. A condition that relates u to its flux does not. */
function warnOfCircle(
  left: Syntax,
  given: Expr,
  value: Expr,
  scope: Scope,
  { coordinates }: Domain,
  region: Region,
): void {
  const fields = variablesOf([value]).filter(fieldOf);
  if (region.kind === 'interior' || left.kind !== 'name' || fields.length !== 1 || fields[0] !== given) return;
  const free = coordinates.filter((_, axis) => region.kind !== 'face' || axis !== region.axis).map(({ name }) => name);
  const hint = free.length > 0 ? ` Did you mean ${free.join(' or ')} on the right?` : '';
  scope.warn(left.token, `this condition gives ${left.token.text} in terms of itself.${hint}`);
}

function termOf(name: string, region: Region, equalities: Equality[], scope: Scope, domain: Domain): Term {
  checkLimit(equalities[0].left.token, 'components in a term', equalities.length);
  // On a face the normal is known, which spares the network its derivatives along the face.
  const faceNormal = region.kind === 'face' ? patchesOf(domain, region)[0]?.outward : undefined;
  const known = new Map(
    region.kind === 'face' && faceNormal
      ? domain.coordinates.map((_, axis) => [normal(axis), number(axis === region.axis ? faceNormal : 0)])
      : [],
  );
  const residuals = equalities.map(({ left, right }) => {
    const sides = [scope.meaning(left), scope.meaning(right)] as const;
    warnOfCircle(left, ...sides, scope, domain, region);
    const [residual] = substitute([sub(...sides)], known);
    scope.budget.admit(residual, left.token);
    if (region.kind === 'interior' || region.kind === 'face') refuseNormals(residual, domain, left.token);
    if (!variablesOf([residual]).some(fieldOf))
      fail(left.token, 'No unknown is left in this, so training cannot change it.');
    return residual;
  });
  return { name, region, residuals, tex: equalities.map(({ left, right }) => `${texOf(left)} = ${texOf(right)}`) };
}

function faceOf({ name, value }: Extract<Condition, { kind: 'at' }>, scope: Scope, domain: Domain): Region {
  const axis = scope.axisOf(name);
  const { lower, upper } = domain.coordinates[axis];
  const given = scope.value(value, 'The place of a condition');
  const place = [lower, upper].find((end) => Math.abs(given - end) <= 1e-12 * (upper - lower)) ?? given;
  if (place < lower || place > upper)
    fail(
      value.token,
      `${name.text} = ${given} lies outside the domain, where ${name.text} is in [${lower}, ${upper}].`,
    );
  return { kind: 'face', axis, value: place };
}

function boundaryOf({ name }: Condition, domain: Domain): Region {
  if (name.text.toLowerCase() === 'boundary') return { kind: 'boundary' };
  const names = domain.shapes.map((shape) => shape.name);
  if (names.includes(name.text)) return { kind: 'shape', shape: names.indexOf(name.text) };
  const hint = suggest(name.text, ['boundary', ...names]) || ' For one face, write: at x = 0: u = 0';
  fail(name, `${name.text} is neither "boundary" nor the name of a shape.${hint}`);
}

function periodicTerms(axis: number, equation: Term, { coordinates, unknowns }: Setting): Term[] {
  const { name, lower, upper } = coordinates[axis];
  const orders = variablesOf(equation.residuals).map(
    (node) => fieldOf(node)?.axes.filter((a) => a === axis).length ?? 0,
  );
  return ORDERS.slice(0, Math.max(...orders)).map((label, order) => {
    const axes = Array<number>(order).fill(axis);
    const x = nameTex(name);
    const operator = order === 0 ? '' : `\\partial_{${Array(order).fill(x).join(' ')}} `;
    const side = (u: string, end: number): string =>
      `\\left.${operator}${nameTex(u)}\\right|_{${x} = ${+end.toPrecision(4)}}`;
    return {
      name: `periodic ${name}, ${label}`,
      region: { kind: 'periodic', axis },
      residuals: unknowns.map((_, index) => sub(unknown(index, axes, 0), unknown(index, axes, 1))),
      tex: unknowns.map((u) => `${side(u, lower)} = ${side(u, upper)}`),
    };
  });
}

function conditionTerms(condition: Condition, equation: Term, scope: Scope, setting: Setting): Term[] {
  const { text } = condition.name;
  if (condition.kind === 'periodic') return periodicTerms(scope.axisOf(condition.name), equation, setting);
  const [name, region] =
    condition.kind === 'at'
      ? [`at ${text} = ${condition.valueText}`, faceOf(condition, scope, setting)]
      : [`on ${text}`, boundaryOf(condition, setting)];
  if (patchesOf(setting, region).length === 0) {
    const reason =
      region.kind === 'boundary'
        ? 'there is no spatial boundary; time has faces, as in "at t = 0"'
        : 'its place does not touch the domain';
    fail(condition.name, `This condition has no points: ${reason}.`);
  }
  return [termOf(name, region, condition.equalities, scope, setting)];
}

export function termsOf({ equations, conditions }: Statements, scope: Scope, setting: Setting): Term[] {
  const terms = [termOf('equation', { kind: 'interior' }, equations, scope, setting)];
  const uses = new Map<string, number>();
  for (const condition of conditions) {
    for (const term of conditionTerms(condition, terms[0], scope, setting)) {
      if (patchesOf(setting, term.region).length === 0)
        fail(condition.name, 'The shapes leave no pair of points on these faces.');
      const use = (uses.get(term.name) ?? 0) + 1;
      uses.set(term.name, use);
      terms.push(use === 1 ? term : { ...term, name: `${term.name} (${use})` });
    }
    checkLimit(condition.name, 'terms', terms.length);
  }
  return terms;
}
