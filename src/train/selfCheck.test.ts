/** Engines that each get one thing wrong, as a faulty driver would. */
import { expect, test } from 'vitest';
import { testEngine } from '../../test/engines';
import { createCpuEngine } from '../engine/cpu/engine';
import { networkOf } from '../engine/network';
import { apply, mul, ONE } from '../expr/graph';
import { fold, rebuild } from '../expr/traverse';
import { checkAgainst } from './selfCheck';

const cpu = createCpuEngine();
const mapValues = (record, change) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

const faulty = (change) => ({
  ...cpu,
  build: ({ buffers, programs }) => cpu.build({ buffers, programs: mapValues(programs, (ops) => ops.map(change)) }),
});

const replacing = (op, by) => (expr) =>
  fold([expr], (node, args) => (node.op === op ? by(...args) : rebuild(node, args)))[0];

/** With 1% more of one function in the activations. */
const inexact = (name) => (op) => {
  if (!op.network) return op;
  const change = replacing(name, (z) => mul(1.01, apply(name, z)));
  const copies = new Map(op.network.inputs.map((node) => [node, node]));
  for (const node of op.network.nodes.filter(({ kind }) => kind !== 'input')) {
    const operands = node.operands.map((each) => copies.get(each));
    copies.set(node, { ...node, operands, ...(node.formula && { formula: change(node.formula) }) });
  }
  const { weights, inputs, outputs } = op.network;
  return {
    ...op,
    network: networkOf(
      weights,
      inputs,
      outputs.map((node) => copies.get(node)),
    ),
  };
};

const dropLastPoint = (op) => ({ ...op, batches: op.batches.map((batch) => ({ ...batch, count: batch.count - 1 })) });

test.each([
  [/its loss differs/, inexact('tanh')],
  [
    /its gradient differs/,
    (op) =>
      op.gradient
        ? { ...op, batches: op.batches.map((batch) => ({ ...batch, objective: mul(1.01, batch.objective) })) }
        : op,
  ],
  [/its matrix product differs/, (op) => (op.kind === 'products' ? { ...op, products: op.products.slice(1) } : op)],
  [/its gradient through sin differs/, inexact('sin')],
  [/its JᵀJ differs/, (op) => (op.kind === 'gram' ? dropLastPoint(op) : op)],
  [
    /not finite/,
    (op) =>
      op.assign
        ? {
            ...op,
            assign: mapValues(
              op.assign,
              replacing('finite', () => ONE),
            ),
          }
        : op,
  ],
])('the self-check fails with %s', (message, fault) =>
  expect(checkAgainst(faulty(fault), cpu)).rejects.toThrow(message),
);

test.each(['cpu', 'webgpu', 'tfjs'])('the %s engine passes it', async (name) =>
  expect(checkAgainst(await testEngine(name), cpu)).resolves.toBeUndefined(),
);
