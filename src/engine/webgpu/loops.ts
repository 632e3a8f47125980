/** Rolls repeated code into loops, so that a deep network's kernel compiles as fast as a shallow one's. */
import { range } from 'd3-array';

/** Prints some statements. Each offset in them must pass through `at`. */
export type Printer = (at: (offset: number) => string) => string[];

interface Template {
  /** With `#k` for offset number k. */
  text: string;
  offsets: number[];
}

const LONGEST_PERIOD = 12;
/** A mask has a bit for each. */
const MOST_REPEATS = 32;

function templateOf(print: Printer): Template {
  const offsets: number[] = [];
  return { text: print((offset) => `#${offsets.push(offset) - 1}`).join('\n'), offsets };
}

/** How often the first `period` templates repeat, one after the other. */
function repeatsOf(templates: Template[], period: number): number {
  const end = templates.findIndex(({ text }, k) => text !== templates[k % period].text);
  return Math.min(MOST_REPEATS, Math.floor((end < 0 ? templates.length : end) / period));
}

/** values[repeat], without an array: a compiler would unroll a loop that indexes one. */
function ofRepeat(values: number[]): string {
  const [first, second] = values;
  const step = second - first;
  if (values.every((value, r) => value === first + r * step))
    return `${first}u ${step < 0 ? '-' : '+'} repeat * ${Math.abs(step)}u`;
  const maskOf = (wanted: number): number =>
    values.reduce((mask, value, r) => mask + (value === wanted ? 2 ** r : 0), 0);
  return [...new Set(values)]
    .slice(1)
    .reduce(
      (others, value) => `select(${others}, ${value}u, extractBits(${maskOf(value)}u, repeat, 1u) == 1u)`,
      `${first}u`,
    );
}

function loop(templates: Template[], period: number, repeats: number): string[] {
  const offsets = new Map<string, string>();
  const body = templates.slice(0, period).map(({ text }, k) =>
    text.replace(/#(\d+)/g, (_, index: string) => {
      const values = range(repeats).map((r) => templates[r * period + k].offsets[Number(index)]);
      if (new Set(values).size === 1) return `${values[0]}u`;
      const formula = ofRepeat(values);
      if (!offsets.has(formula)) offsets.set(formula, `offset${offsets.size}`);
      return offsets.get(formula) as string;
    }),
  );
  if (repeats === 1) return body;
  const definitions = Array.from(offsets, ([formula, name]) => `let ${name} = ${formula};`);
  return [`for (var repeat = 0u; repeat < ${repeats}u; repeat++) {`, ...definitions, ...body, '}'];
}

export function rolled(printers: Printer[]): string[] {
  const lines: string[] = [];
  for (let rest = printers.map(templateOf); rest.length > 0;) {
    const period = range(1, LONGEST_PERIOD + 1).find((each) => repeatsOf(rest, each) > 1) ?? 1;
    const repeats = repeatsOf(rest, period);
    lines.push(...loop(rest, period, repeats));
    rest = rest.slice(period * repeats);
  }
  return lines;
}
