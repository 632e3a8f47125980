/** Expression graphs as TensorFlow.js ops. Call inside `tf.tidy`. */
import * as tf from '@tensorflow/tfjs-core';
import type { Expr } from '../../expr/graph';
import { lower, type Primitive } from '../../expr/lower';
import { fold } from '../../expr/traverse';

const OPS: Record<Primitive | 'tanh', (a: tf.Tensor, b: tf.Tensor, c: tf.Tensor) => tf.Tensor> = {
  add: tf.add,
  sub: tf.sub,
  mul: tf.mul,
  div: tf.div,
  neg: tf.neg,
  exp: tf.exp,
  log: tf.log,
  sqrt: tf.sqrt,
  abs: tf.abs,
  tanh: tf.tanh,
  round: tf.round,
  min: tf.minimum,
  max: tf.maximum,
  // A comparison has no gradient, and `step` has.
  atMost: (a, b) => tf.sub(1, tf.step(tf.sub(a, b))),
  finite: (a) => tf.cast(tf.isFinite(a), 'float32'),
  select: (condition, yes, no) => tf.where(tf.notEqual(condition, 0), yes, no),
};

export type Evaluator = (read: (variable: Expr) => tf.Tensor) => tf.Tensor[];

export function evaluator(roots: readonly Expr[]): Evaluator {
  const lowered = lower(roots, ['tanh']);
  return (read) =>
    fold<tf.Tensor>(lowered, (node, [a, b, c]) => {
      if (node.op === 'number') return tf.scalar(node.value);
      return node.op === 'variable' ? read(node) : OPS[node.op as keyof typeof OPS](a, b, c);
    });
}

/** A value that is the same at every index, as one for each. */
export const spread = (values: tf.Tensor, count: number): tf.Tensor =>
  values.size === count ? tf.reshape(values, [count]) : tf.add(values, tf.zeros([count]));
