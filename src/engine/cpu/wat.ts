/** Pieces of WebAssembly text. Offsets and steps given to these count floats; pointers hold bytes. */
import compile from 'watr/compile';

export const i32 = (value: number): string => `(i32.const ${value})`;
export const get = (local: string): string => `(local.get $${local})`;
export const set = (local: string, value: string): string => `(local.set $${local} ${value})`;
export const bytes = (floats: number): string => i32(4 * floats);
export const plus = (pointer: string, floats: number): string =>
  floats === 0 ? pointer : `(i32.add ${pointer} ${bytes(floats)})`;
/** A pointer into the executable's memory. It is relative to `base`, so one module serves wherever that lies. */
export const address = (floats: number): string => plus('(global.get $base)', floats);
/** pointer + index · floats */
export const indexed = (pointer: string, index: string, floats: number): string =>
  `(i32.add ${pointer} (i32.mul ${index} ${bytes(floats)}))`;
export const advance = (local: string, floats: number): string => set(local, plus(get(local), floats));
export const call = (name: string, ...args: string[]): string => `(call $${name} ${args.join(' ')})`;

export const load = (pointer: string, offset = 0): string => `(v128.load offset=${4 * offset} ${pointer})`;
export const splat = (pointer: string, offset = 0, bits = 32): string =>
  `(v128.load${bits}_splat offset=${4 * offset} ${pointer})`;
export const store = (pointer: string, offset: number, value: string): string =>
  `(v128.store offset=${4 * offset} ${pointer} ${value})`;

export function vector(value: number): string {
  const single = Math.fround(value);
  const text = Number.isFinite(single) ? String(single) : String(single).replace('Infinity', 'inf').toLowerCase();
  return `(v128.const f32x4 ${text} ${text} ${text} ${text})`;
}

/** A vector of four floats that lie `step` apart. */
export const gather = (pointer: string, offset: number, step: number): string =>
  [1, 2, 3].reduce(
    (lanes, lane) => `(v128.load32_lane offset=${4 * (offset + lane * step)} ${lane} ${pointer} ${lanes})`,
    splat(pointer, offset),
  );

export const scatter = (pointer: string, offset: number, step: number, value: string): string[] =>
  [0, 1, 2, 3].map((lane) => `(v128.store32_lane offset=${4 * (offset + lane * step)} ${lane} ${pointer} ${value})`);

/** All ones in the lanes for which first + lane < count. */
export const maskBelow = (first: string, count: number): string =>
  `(i32x4.lt_s (i32x4.add (i32x4.splat ${first}) (v128.const i32x4 0 1 2 3)) (i32x4.splat ${i32(count)}))`;

export const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

/** Runs `body` a fixed number of times, counting down in the local `counter`. */
export function repeat(counter: string, times: number, body: string[]): string[] {
  if (times <= 1) return times === 1 ? body : [];
  const again = `(br_if 0 (local.tee $${counter} (i32.sub ${get(counter)} ${i32(1)})))`;
  return [set(counter, i32(times)), '(loop', ...indent([...body, again]), ')'];
}

/** Runs `body` at least once, adding `step` to the local `counter` for as long as it stays below `end`. */
export const loopUntil = (counter: string, step: number, end: string, body: string[]): string[] => [
  '(loop',
  ...indent([...body, `(br_if 0 (i32.lt_u (local.tee $${counter} (i32.add ${get(counter)} ${i32(step)})) ${end}))`]),
  ')',
];

export const when = (condition: string, body: string[]): string[] => [`(if ${condition} (then`, ...indent(body), '))'];

const FUSED_PROBE: Uint8Array<ArrayBuffer> = compile(`(func (drop (f32x4.relaxed_madd ${vector(0).repeat(3)})))`);

export const assemble = (text: string): Promise<WebAssembly.Module> => WebAssembly.compile(compile(text));

export type Kernel = (...args: number[]) => void;

export const instantiate = (module: WebAssembly.Module, memory: WebAssembly.Memory, base = 0): Record<string, Kernel> =>
  new WebAssembly.Instance(module, { engine: { memory, base } }).exports as Record<string, Kernel>;

/** A module under construction. */
export class WatModule {
  private readonly functions = new Map<string, string>();
  private readonly memos = new Map<string, string>();

  /** Whether the runtime has the multiply-add of relaxed SIMD. */
  readonly fused = WebAssembly.validate(FUSED_PROBE);

  multiplyAdd(a: string, b: string, c: string, shape = 'f32x4'): string {
    return this.fused ? `(${shape}.relaxed_madd ${a} ${b} ${c})` : `(${shape}.add (${shape}.mul ${a} ${b}) ${c})`;
  }

  /**
   * Adds a function, unless there is one with the same text, and returns its name. Parameters and locals are declared
   * here: those whose names begin with `v_` are vectors, and the others are integers.
   */
  define(purpose: string, parameters: string[], body: string[], returnsVector = false): string {
    const declare = (kind: string, name: string): string =>
      `(${kind} $${name} ${name.startsWith('v_') ? 'v128' : 'i32'})`;
    const assigned = new Set(Array.from(body.join().matchAll(/local\.(?:set|tee) \$(\w+)/g), (match) => match[1]));
    const locals = [...assigned].filter((name) => !parameters.includes(name));
    const text = indent([
      parameters.map((name) => declare('param', name)).join(' ') + (returnsVector ? ' (result v128)' : ''),
      locals.map((name) => declare('local', name)).join(' '),
      ...body,
    ]).join('\n');
    const name = this.functions.get(text) ?? `${purpose}_${this.functions.size}`;
    this.functions.set(text, name);
    return name;
  }

  /** Spares generating a function again: equal keys must mean equal functions. */
  once(key: string, define: () => string): string {
    const name = this.memos.get(key) ?? define();
    this.memos.set(key, name);
    return name;
  }

  /** The memory is imported, so that threads can share it. */
  text(memoryType: string): string {
    const functions = Array.from(this.functions, ([text, name]) => `(func $${name} (export "${name}")\n${text})`);
    return `(module\n(import "engine" "memory" (memory ${memoryType}))\n(import "engine" "base" (global $base i32))\n\n${functions.join('\n\n')})`;
  }
}
