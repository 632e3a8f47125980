/** Values and expression graphs as Python. Names come out as identifiers and other text as literals, whatever they hold. */
import { coordinate } from '../expr/fields';
import type { Expr } from '../expr/graph';
import { fold, nodesOf, variablesOf } from '../expr/traverse';
import { derivativesIn } from '../problem/derivatives';
import { constant, found, normal, type Problem } from '../problem/problem';

export function literal(value: unknown): string {
  if (value === null || value === undefined) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value !== 'object') return value === Infinity ? 'math.inf' : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return `{${entries.map(([key, entry]) => `${literal(key)}: ${literal(entry)}`).join(', ')}}`;
}

export const section = (title: string, ...parts: (string | false)[]): string =>
  `# ${`${title} `.padEnd(98, '-')}\n\n${parts.filter((part) => part !== false).join('\n\n\n')}`;

/** Python's keywords, and what a generated function calls. */
const RESERVED =
  `False None True and as assert async await break class continue def del elif else except finally for from
  global if import in is lambda nonlocal not or pass raise return try while with yield
  CONSTANTS d found math solution tensor torch`.split(/\s+/);

const [SUM, PRODUCT, SIGN, POWER, ATOM] = [0, 1, 2, 3, 4];
const INFIX: Record<string, [symbol: string, level: number]> = {
  add: ['+', SUM],
  sub: ['-', SUM],
  mul: ['*', PRODUCT],
  div: ['/', PRODUCT],
};
/** A part longer than this gets a line of its own. */
const LONGEST = 70;

interface Code {
  text: string;
  level: number;
}

const atom = (text: string): Code => ({ text, level: ATOM });
const within = ({ text, level }: Code, least: number): string => (level >= least ? text : `(${text})`);

function operationCode(node: Expr, args: Code[]): Code {
  const [a, b] = args;
  if (node.op === 'number')
    return node.value === Math.PI ? atom('math.pi') : { text: String(node.value), level: node.value < 0 ? SIGN : ATOM };
  if (node.op === 'neg') return { text: `-${within(a, POWER)}`, level: SIGN };
  if (node.op === 'mul' && node.args[0] === node.args[1]) return { text: `${within(a, ATOM)}**2`, level: POWER };
  if (node.op === 'pow') return { text: `${within(a, ATOM)}**${within(b, ATOM)}`, level: POWER };
  if (node.op in INFIX) {
    const [symbol, level] = INFIX[node.op];
    return {
      text: `${within(a, level)} ${symbol} ${within(b, level + Number(node.op === 'sub' || level === PRODUCT))}`,
      level,
    };
  }
  const tensors = args.map(({ text }, k) => (node.args[k].op === 'number' ? `tensor(${text})` : text));
  if (node.op === 'atMost') return atom(`tensor(${a.text} <= ${b.text})`);
  if (node.op === 'select') return atom(`torch.where(${tensors[0]} != 0, ${tensors[1]}, ${tensors[2]})`);
  return atom(`torch.${node.op === 'min' || node.op === 'max' ? `${node.op}imum` : node.op}(${tensors.join(', ')})`);
}

/** On one line. */
export const pythonExpression = (expr: Expr, names: ReadonlyMap<Expr, string>): string =>
  fold<Code>([expr], (node, args) =>
    node.op === 'variable' ? atom(names.get(node) as string) : operationCode(node, args),
  )[0].text;

export const usesNormals = (problem: Problem, exprs: Expr[]): boolean =>
  variablesOf(exprs).some((node) => problem.coordinates.some((_, axis) => node === normal(axis)));

interface FunctionOptions {
  periodicAxis?: number;
  /** Further variables, each with the name that it wishes for. */
  parameters?: (readonly [Expr, string])[];
}

/** A function from the coordinates, the normal if it is used, and any further parameters, to a list of `exprs`. */
export function pythonFunction(
  name: string,
  problem: Problem,
  exprs: Expr[],
  { periodicAxis, parameters = [] }: FunctionOptions = {},
): string {
  const taken = new Set(RESERVED);
  const fresh = (wish: string): string => (taken.has(wish) ? fresh(`${wish}_`) : (taken.add(wish), wish));
  const lines: string[] = [];
  const define = (wish: string, value: string): string => {
    const local = fresh(wish);
    lines.push(`${local} = ${value}`);
    return local;
  };

  const coordinates = problem.coordinates.map((each) => fresh(each.name));
  const normals = usesNormals(problem, exprs) ? coordinates.map((each) => fresh(`n_${each}`)) : [];
  const names = new Map<Expr, string>([
    ...coordinates.map((local, axis) => [coordinate(axis), local] as const),
    ...normals.map((local, axis) => [normal(axis), local] as const),
    ...parameters.map(([node, wish]) => [node, fresh(wish)] as const),
  ]);
  const signature = `def ${name}(${[...names.values()].join(', ')}):`;
  const variables = variablesOf(exprs);
  problem.constants.forEach((each, k) => {
    if (variables.includes(constant(k)))
      names.set(constant(k), define(each.name, `tensor(CONSTANTS[${literal(each.name)}])`));
  });
  problem.found.forEach((each, k) => {
    if (variables.includes(found(k))) names.set(found(k), define(each.name, `found(${literal(each.name)})`));
  });

  const derivatives = derivativesIn(problem, exprs);
  const known = new Map<string, string>();
  for (const site of new Set(derivatives.map((derivative) => derivative.site).sort())) {
    const locals = problem.unknowns.map((unknown) => fresh(site === 0 ? unknown : `${unknown}_upper`));
    const place = problem.coordinates.map(
      ({ lower, upper }, axis) =>
        coordinates[axis] + (site === 1 && axis === periodicAxis ? ` + ${upper - lower}` : ''),
    );
    lines.push(`[${locals.join(', ')}] = solution(${place.join(', ')})`);
    locals.forEach((local, index) => known.set(`${site} ${index} `, local));
  }
  for (const { node, site, index, axes } of derivatives) {
    const local = axes.reduce(
      (below, axis, order) => {
        const key = `${site} ${index} ${axes.slice(0, order + 1)}`;
        if (!known.has(key))
          known.set(
            key,
            define(`${below}${order === 0 ? '_' : ''}${coordinates[axis]}`, `d(${below}, ${coordinates[axis]})`),
          );
        return known.get(key) as string;
      },
      known.get(`${site} ${index} `) as string,
    );
    names.set(node, local);
  }

  const uses = new Map<Expr, number>();
  for (const node of nodesOf(exprs)) for (const arg of new Set(node.args)) uses.set(arg, (uses.get(arg) ?? 0) + 1);
  let parts = 0;
  const results = fold<Code>(exprs, (node, args) => {
    if (node.op === 'variable') return atom(names.get(node) as string);
    const code = operationCode(node, args);
    const isShared = node.op !== 'number' && (uses.get(node) ?? 0) > 1;
    return isShared || (uses.has(node) && code.text.length > LONGEST)
      ? atom(define(`part${++parts}`, code.text))
      : code;
  });
  lines.push(`return [${results.map(({ text }) => text).join(', ')}]`);
  return [signature, ...lines].join('\n    ');
}
