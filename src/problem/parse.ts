/** Reads a problem. Its text is data: it is parsed into expression graphs, and no part of it ever runs as code. */
import { fieldOf } from '../expr/fields';
import { type Expr, number } from '../expr/graph';
import { substitute, variablesOf } from '../expr/traverse';
import { domainOf } from './language/domain';
import { checkLimit, fail, ParseError, suggest } from './language/errors';
import { explained } from './language/notation';
import { Scope } from './language/scope';
import { EXAMPLES, readStatements, type Statements } from './language/statements';
import { refuseNormals, termsOf } from './language/terms';
import { nameTex, texOf } from './language/tex';
import { constant, type Domain, InputError, found, type Problem } from './problem';

export { ParseError };

/** Refuses a text that lacks a needed statement, or has too much of one. */
function checkCounts({ domain, unknowns, equations, finds, outputs, end }: Statements): void {
  for (const [keyword, list] of [
    ['domain', domain],
    ['unknown', unknowns],
    ['equation', equations],
  ] as const) {
    if (list.length === 0) fail(end, `The problem has no "${keyword}" line. For example: ${EXAMPLES[keyword]}`);
  }
  domain.forEach(({ name }, i) => checkLimit(name, 'coordinates', i + 1));
  unknowns.forEach((name, i) => checkLimit(name, 'unknowns', i + 1));
  finds.forEach(({ name }, i) => checkLimit(name, 'constants to find', i + 1));
  outputs.forEach(({ name }, i) => checkLimit(name, 'outputs', i + 1));
}

function defineLets(
  { lets }: Statements,
  scope: Scope,
  given: Map<string, number>,
): Pick<Problem, 'constants' | 'definitions'> {
  const constants: Problem['constants'] = [];
  const definitions: string[] = [];
  for (const { name } of lets) scope.upcoming.set(name.text, name.line);
  for (const { name, value } of lets) {
    const meaning = scope.meaning(value);
    const tex = nameTex(name.text);
    if (meaning.op === 'number') {
      const current = given.get(name.text) ?? meaning.value;
      if (!Number.isFinite(current)) throw new InputError(`The constant ${name.text} must be a finite number.`);
      scope.define(name, constant(constants.length));
      scope.constants.set(constant(constants.length), number(current));
      constants.push({ name: name.text, tex, value: current });
    } else {
      scope.define(name, meaning);
      definitions.push(`${tex} = ${texOf(value)}`);
    }
  }
  const names = constants.map(({ name }) => name);
  const stranger = [...given.keys()].find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new InputError(
      `The problem has no constant "${stranger}". ${names.length > 0 ? `It has: ${names.join(', ')}.` : 'It has none.'}`,
    );
  return { constants, definitions };
}

/** The true constants and solution. Inside the solution, a constant to find has its true value. */
function truthOf(
  { exacts, finds, unknowns }: Statements,
  scope: Scope,
  domain: Domain,
): Pick<Problem, 'found' | 'exact'> {
  const targets = [...unknowns, ...finds.map(({ name }) => name)].map(({ text }) => text);
  exacts.forEach(({ name }, index) => {
    if (!targets.includes(name.text))
      fail(name, `${name.text} is neither an unknown nor a constant to find.${suggest(name.text, targets)}`);
    if (exacts.findIndex((other) => other.name.text === name.text) < index)
      fail(name, `${name.text} has two "exact" lines.`);
  });
  const stated = new Map(exacts.map(({ name, value }) => [name.text, value]));

  const toFind = finds.map(({ name, value }) => {
    const truth = stated.get(name.text);
    const exact = truth ? scope.value(truth, 'The true value of a constant') : null;
    return { name: name.text, tex: nameTex(name.text), guess: scope.value(value, 'A first guess'), exact };
  });
  const trueValues = new Map(
    toFind.flatMap(({ exact }, i) => (exact === null ? [] : [[found(i), number(exact)] as const])),
  );

  const exact = unknowns.map(({ text }): Expr | null => {
    const syntax = stated.get(text);
    if (!syntax) return null;
    const [solution] = substitute([scope.meaning(syntax)], trueValues);
    const variables = variablesOf([solution]);
    const open = toFind.find((_, i) => variables.includes(found(i)));
    if (open) fail(syntax.token, `This uses ${open.name}, so it needs the true value: exact ${open.name} = …`);
    if (variables.some(fieldOf))
      fail(syntax.token, 'An exact solution can use coordinates and constants, but no unknown.');
    refuseNormals(solution, domain, syntax.token);
    return scope.budget.admit(solution, syntax.token);
  });
  return { found: toFind, exact };
}

function outputsOf({ outputs, unknowns }: Statements, scope: Scope, domain: Domain): Problem['outputs'] {
  const columns = new Set([...domain.coordinates.map(({ name }) => name), ...unknowns.map(({ text }) => text)]);
  return outputs.map(({ name, value }) => {
    if (columns.has(name.text)) fail(name, `${name.text} is defined twice.`);
    columns.add(name.text);
    const expr = scope.meaning(value);
    refuseNormals(expr, domain, value.token);
    // `output p = p` shows a `let` under its own name.
    if (!scope.has(name.text)) scope.define(name, expr);
    return { name: name.text, expr };
  });
}

function problemOf(statements: Statements, constants: Record<string, number>): Problem {
  checkCounts(statements);
  const scope = new Scope(
    statements.domain.map(({ name }) => name),
    statements.unknowns,
  );
  statements.finds.forEach(({ name }, index) => scope.define(name, found(index)));
  const lets = defineLets(statements, scope, new Map(Object.entries(constants)));
  const domain = domainOf(statements, scope);
  const unknowns = statements.unknowns.map((name) => name.text);
  return {
    title: statements.title || 'Untitled problem',
    ...domain,
    unknowns,
    ...lets,
    outputs: outputsOf(statements, scope, domain),
    terms: termsOf(statements, scope, { ...domain, unknowns }),
    ...truthOf(statements, scope, domain),
    solver: statements.solver,
    warnings: [...scope.warnings],
  };
}

/** `constants` replaces the values of `let`s that are plain numbers. Throws a ParseError for a fault in the text. */
export function parseProblem(text: string, constants: Record<string, number> = {}): Problem {
  try {
    return problemOf(readStatements(text), constants);
  } catch (error) {
    throw error instanceof ParseError ? explained(error, text) : error;
  }
}
