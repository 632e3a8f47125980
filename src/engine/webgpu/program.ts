/** Turns a program into the commands that carry it out. */
import type { Op } from '../contract';
import { jacobianColumns } from '../tiles';
import { type PassLimits, compilePass } from './pass';
import { compileLongMap, compileProducts } from './long';
import { LONGEST_SHORT_MAP, compileShort, type ShortOp } from './short';
import type { Dispatch, Layout } from './wgsl';

/** Adds JᵀJ of the rows now in the `jacobian` buffer to a running total, which the last chunk stores in `target`. */
export interface GramChunk {
  rows: number;
  columns: number;
  target: string | null;
}

export type Command = Dispatch | GramChunk;

export function commandsOf(layout: Layout, ops: readonly Op[], limits: PassLimits): Command[] {
  const commands: Command[] = [];
  let short: ShortOp[] = [];
  const append = (...next: Command[]): void => {
    if (short.length > 0) commands.push(compileShort(layout, short));
    short = [];
    commands.push(...next);
  };
  for (const op of ops) {
    if (op.kind === 'pass') {
      const { pack, rounds, sum } = compilePass(layout, op, limits);
      append(pack, ...rounds, ...sum);
    } else if (op.kind === 'gram') {
      const { pack, rounds } = compilePass(layout, op, limits);
      const chunks = rounds.flatMap((round, k): Command[] => [
        round,
        { rows: round.rows, columns: jacobianColumns(op), target: k === rounds.length - 1 ? op.target : null },
      ]);
      append(pack, ...chunks);
    } else if (op.kind === 'products') append(compileProducts(layout, op));
    else if (op.kind === 'map' && op.count > LONGEST_SHORT_MAP) append(compileLongMap(layout, op));
    else short.push(op);
  }
  append();
  return commands;
}
