import type { Samples } from '../problem/problem';

/** 32-bit FNV-1a. */
export function checksumOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

const known = new WeakMap<Samples, number>();

/** Equal for files that hold the same numbers, however they were saved. */
export function checksumOfSamples(samples: Samples): number {
  const checksum = known.get(samples) ?? checksumOf([...samples.points.coordinates, ...samples.values].join(';'));
  known.set(samples, checksum);
  return checksum;
}
