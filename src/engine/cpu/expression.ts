/** Expression graphs as WebAssembly, four floats at a time. */
import { type Expr, mul, square, sub, variable } from '../../expr/graph';
import { factorial, lower, polynomial, type Primitive, series } from '../../expr/lower';
import { fold } from '../../expr/traverse';
import { call, get, i32, set, vector, type WatModule } from './wat';

export interface Emitted {
  lines: string[];
  /** For each root, the text that yields its value once the lines have run. */
  values: string[];
}

const integers = (value: number): string => `(i32x4.splat ${i32(value)})`;
const truth = (mask: string): string => `(v128.and ${mask} ${vector(1)})`;

/** eˣ = 2ⁿ·eʳ, with 2ⁿ applied in two halves so that it overflows and underflows as it should. */
function defineExp(module: WatModule): string {
  const [x, n] = [variable('v_x'), variable('v_n')];
  const r = sub(sub(x, mul(0.693359375, n)), mul(Math.LN2 - 0.693359375, n));
  const taylor = series(8, (k) => 1 / factorial(k));
  const { lines, values } = emit(module, [polynomial(r, taylor)], (node) => get(node.name));
  const power = (exponent: string): string => `(i32x4.shl (i32x4.add ${exponent} ${integers(127)}) ${i32(23)})`;
  const body = [
    set('v_x', `(f32x4.pmax (f32x4.pmin ${get('v_x')} ${vector(89)}) ${vector(-104)})`),
    set('v_n', `(f32x4.nearest (f32x4.mul ${get('v_x')} ${vector(Math.LOG2E)}))`),
    ...lines,
    set('v_whole', `(i32x4.trunc_sat_f32x4_s ${get('v_n')})`),
    set('v_half', `(i32x4.shr_s ${get('v_whole')} ${i32(1)})`),
    `(f32x4.mul (f32x4.mul ${values[0]} ${power(get('v_half'))}) ${power(`(i32x4.sub ${get('v_whole')} ${get('v_half')})`)})`,
  ];
  return module.define('exp', ['v_x'], body, true);
}

/** ln x = n·ln 2 + 2·artanh s, where x = 2ⁿ·m with m in [√½, √2) and s = (m − 1)/(m + 1). */
function defineLog(module: WatModule): string {
  const s = variable('v_s');
  const taylor = series(5, (k) => 2 / (2 * k + 1));
  const { lines, values } = emit(module, [mul(s, polynomial(square(s), taylor))], (node) => get(node.name));
  const x = get('v_x');
  const rootHalfBits = 0x3f3504f3;
  const regular = `(v128.and (f32x4.gt ${x} ${vector(0)}) (f32x4.lt ${x} ${vector(Infinity)}))`;
  // √x is NaN below zero and ∞ at ∞, as the logarithm is.
  const irregular = `(v128.bitselect ${vector(-Infinity)} (f32x4.sqrt ${x}) (f32x4.eq ${x} ${vector(0)}))`;
  const body = [
    set('v_n', `(i32x4.shr_s (i32x4.sub ${x} ${integers(rootHalfBits)}) ${i32(23)})`),
    set('v_m', `(i32x4.sub ${x} (i32x4.shl ${get('v_n')} ${i32(23)}))`),
    set('v_s', `(f32x4.div (f32x4.sub ${get('v_m')} ${vector(1)}) (f32x4.add ${get('v_m')} ${vector(1)}))`),
    ...lines,
    set('v_log', module.multiplyAdd(`(f32x4.convert_i32x4_s ${get('v_n')})`, vector(Math.LN2), values[0])),
    `(v128.bitselect ${get('v_log')} ${irregular} ${regular})`,
  ];
  return module.define('log', ['v_x'], body, true);
}

function instruction(module: WatModule, op: Primitive, [a, b, c]: string[]): string {
  switch (op) {
    case 'add':
    case 'sub':
    case 'mul':
    case 'div':
      return `(f32x4.${op} ${a} ${b})`;
    case 'neg':
    case 'abs':
    case 'sqrt':
      return `(f32x4.${op} ${a})`;
    case 'min':
    case 'max':
      return `(f32x4.p${op} ${a} ${b})`;
    case 'round':
      return `(f32x4.nearest ${a})`;
    case 'exp':
      return call(
        module.once(op, () => defineExp(module)),
        a,
      );
    case 'log':
      return call(
        module.once(op, () => defineLog(module)),
        a,
      );
    case 'atMost':
      return truth(`(f32x4.le ${a} ${b})`);
    case 'finite':
      return truth(`(f32x4.lt (f32x4.abs ${a}) ${vector(Infinity)})`);
    case 'select':
      return `(v128.bitselect ${b} ${c} (f32x4.ne ${a} ${vector(0)}))`;
  }
}

/** `read` gives the text that loads a variable. Locals are reused from one call to the next. */
export function emit(module: WatModule, roots: readonly Expr[], read: (variable: Expr) => string): Emitted {
  const lines: string[] = [];
  const factors = new Map<string, string[]>();

  /** A sum with a product in it becomes one instruction; the runtime drops a product that nothing else uses. */
  function fuse(op: Primitive, [a, b]: string[]): string | undefined {
    if (!module.fused || (op !== 'add' && op !== 'sub')) return undefined;
    const [left, right] = [factors.get(a), factors.get(b)];
    if (right) return `(f32x4.relaxed_${op === 'add' ? 'madd' : 'nmadd'} ${right.join(' ')} ${a})`;
    return left && op === 'add' ? module.multiplyAdd(left[0], left[1], b) : undefined;
  }

  const values = fold<string>(lower(roots), (node, args) => {
    if (node.op === 'number') return vector(node.value);
    const local = `v_${lines.length}`;
    const op = node.op as Primitive | 'variable';
    lines.push(set(local, op === 'variable' ? read(node) : (fuse(op, args) ?? instruction(module, op, args))));
    if (op === 'mul') factors.set(get(local), args);
    return get(local);
  });
  return { lines, values };
}
