/**
 * The workload's loss in any array library. Derivatives are carried forward by hand, which is the fastest form for
 * both browser libraries, and the only right one for TensorFlow.js, whose nested gradients fail on tanh.
 */
import { layersOf } from '../../src/engine/network';
import type { Setup } from '../../src/train/setup';

export interface Ops<T> {
  matMul(a: T, b: T): T;
  add(a: T, b: T): T;
  sub(a: T | number, b: T): T;
  mul(a: T, b: T | number): T;
  tanh(a: T): T;
  mean(a: T): T;
}

export interface HostArray {
  values: Float32Array<ArrayBuffer>;
  shape: [number, number];
}

/** The same weights and points as ours start from. `directions` are the unit vectors along t and x. */
export function arraysOf({ model, weights, points: [{ count, coordinates }] }: Setup): {
  parameters: HostArray[];
  points: HostArray;
  directions: HostArray[];
} {
  const piece = (start: number, rows: number, columns: number): HostArray => ({
    values: weights.generator.slice(start, start + rows * columns),
    shape: [rows, columns],
  });
  return {
    parameters: layersOf(model.network).flatMap(({ inputs, outputs, offset }) => [
      piece(offset, inputs, outputs),
      piece(offset + inputs * outputs, 1, outputs),
    ]),
    points: {
      values: Float32Array.from({ length: 2 * count }, (_, i) => coordinates[i % 2][i >> 1]),
      shape: [count, 2],
    },
    directions: [Float32Array.of(1, 0), Float32Array.of(0, 1)].map((values) => ({ values, shape: [1, 2] })),
  };
}

/**
 * `plain` jets have a channel for each of u, u_t, u_x and u_xx. `merged` jets borrow our engines' saving: u_t − ν·u_xx
 * is one channel.
 */
export const FORMS = ['plain', 'merged'] as const;
export type Form = (typeof FORMS)[number];

const NU = 0.01 / Math.PI;

export function burgersLoss<T>(ops: Ops<T>, form: Form, parameters: T[], points: T, directions: T[]): T {
  const { matMul, add, sub, mul, tanh, mean } = ops;
  let z = add(matMul(points, parameters[0]), parameters[1]);
  let [zt, zx] = directions.map((direction) => matMul(direction, parameters[0]));
  let zxx: T | undefined;
  for (let k = 2; k < parameters.length; k += 2) {
    const a = tanh(z);
    const slope = sub(1, mul(a, a));
    const [at, ax] = [mul(slope, zt), mul(slope, zx)];
    const bend = mul(mul(a, ax), mul(zx, form === 'merged' ? 2 * NU : -2));
    const channels = form === 'merged' ? [add(at, bend), ax] : [at, ax, zxx ? add(mul(slope, zxx), bend) : bend];
    z = add(matMul(a, parameters[k]), parameters[k + 1]);
    [zt, zx, zxx] = channels.map((channel) => matMul(channel, parameters[k]));
  }
  const transport = add(zt, mul(z, zx));
  const residual = zxx ? add(transport, mul(zxx, -NU)) : transport;
  return mean(mul(residual, residual));
}
