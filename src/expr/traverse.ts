/** Walks over expression graphs. Each visits a shared node once, and none recurses. */
import { apply, type Expr } from './graph';

/** Every node under `roots`, each after its arguments. Nothing under a node for which `isLeaf` holds is visited. */
export function nodesOf(roots: readonly Expr[], isLeaf: (node: Expr) => boolean = () => false): Expr[] {
  const done = new Set<Expr>();
  const stack = roots.toReversed();
  while (stack.length > 0) {
    const node = stack[stack.length - 1];
    const next = isLeaf(node) ? undefined : node.args.find((arg) => !done.has(arg));
    if (next) stack.push(next);
    else {
      done.add(node);
      stack.pop();
    }
  }
  return [...done];
}

export const variablesOf = (roots: readonly Expr[]): Expr[] => nodesOf(roots).filter((node) => node.op === 'variable');

/** Computes a value for every node from those of its arguments, and returns those of the roots. */
export function fold<T>(
  roots: readonly Expr[],
  visit: (node: Expr, args: T[]) => T,
  isLeaf: (node: Expr) => boolean = () => false,
): T[] {
  const values = new Map<Expr, T>();
  const valueOf = (node: Expr): T => values.get(node) as T;
  for (const node of nodesOf(roots, isLeaf)) values.set(node, visit(node, isLeaf(node) ? [] : node.args.map(valueOf)));
  return roots.map(valueOf);
}

/** The largest parts that read only variables for which `isKnown` holds, within expressions that also read others. */
export function knownParts(roots: readonly Expr[], isKnown: (variable: Expr) => boolean): Expr[] {
  const parts = new Set<Expr>();
  fold<boolean>(roots, (node, known) => {
    if (node.op === 'variable') return isKnown(node);
    if (known.every(Boolean)) return true;
    node.args.forEach((arg, k) => known[k] && parts.add(arg));
    return false;
  });
  return [...parts];
}

/** The same operation as `node`, on other arguments. */
export const rebuild = (node: Expr, args: Expr[]): Expr =>
  node.op === 'number' || node.op === 'variable' ? node : apply(node.op, ...args);

/** Replaces the nodes that are keys of `replacements`, outermost first. */
export const substitute = (roots: readonly Expr[], replacements: ReadonlyMap<Expr, Expr>): Expr[] =>
  fold<Expr>(
    roots,
    (node, args) => replacements.get(node) ?? rebuild(node, args),
    (node) => replacements.has(node),
  );
