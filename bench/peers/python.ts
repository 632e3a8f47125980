/** Runs the Python peers on our weights and points. */
import { range } from 'd3-array';
import { spawnSync } from 'node:child_process';
import { layersOf } from '../../src/engine/network';
import { rowsOf } from '../../src/problem/points';
import type { Setup } from '../../src/train/setup';
import type { Timing } from '../workload';
import script from './python_peers.py?raw';

export const PYTHON_PEERS = {
  torch: 'PyTorch',
  torchJets: 'PyTorch, plain jets',
  torchMerged: 'PyTorch, merged jets',
  jax: 'JAX',
  jaxJets: 'JAX, plain jets',
  jaxMerged: 'JAX, merged jets',
};

export type PythonPeer = keyof typeof PYTHON_PEERS;

/** Throws, with Python's last words, if PyTorch or JAX is not installed for `python`. */
export function timePython(
  python: string,
  problem: string,
  setup: Setup,
  peers: PythonPeer[],
  seconds: number,
): Record<PythonPeer, Timing> {
  const layers = layersOf(setup.model.network).map(({ inputs, outputs, offset }) => {
    const row = (i: number): number[] => [
      ...setup.weights.generator.subarray(offset + i * outputs, offset + (i + 1) * outputs),
    ];
    return [range(inputs).map(row), row(inputs)];
  });
  const input = JSON.stringify({ problem, layers, points: rowsOf(setup.points[0]), peers, seconds });
  const { status, stdout, stderr, error } = spawnSync(python, ['-c', script], { input, encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr?.trim().split('\n').at(-1) || error?.message);
  return JSON.parse(stdout);
}
