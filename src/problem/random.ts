/** Seeded randomness. A stream depends on its seed, purpose and indices alone, never on what was drawn before. */
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plusFromState } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** In [0, 1). */
  uniform(): number;
  normal(): number;
}

/** MurmurHash3's finaliser: each bit of the input flips half of the output's. */
function mix(word: number): number {
  const a = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return b ^ (b >>> 16);
}

const LANES = [0x243f6a88, 0x13198a2e, 0x299f31d0, 0x452821e6];

export function randomStream(seed: number, purpose: string, ...indices: number[]): Random {
  const key = [seed, purpose.length, ...Array.from(purpose, (letter) => letter.charCodeAt(0)), ...indices];
  const generator = xoroshiro128plusFromState(
    LANES.map((lane) => key.reduce((h, word) => mix(h ^ word) + lane, lane) | 0),
  );
  const uniform = (): number => uniformFloat64(generator);
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform()) };
}
