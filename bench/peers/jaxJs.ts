/** The workload in jax-js, with the whole step under one `jit`. */
import { blockUntilReady, defaultDevice, init, jit, numpy as np, tree, valueAndGrad } from '@jax-js/jax';
import type { Setup } from '../../src/train/setup';
import type { Contender } from '../workload';
import { arraysOf, burgersLoss, type Form, type HostArray, type Ops } from './burgers';

/** jax-js consumes its arguments; these borrow them. They run only while tracing, so nothing leaks. */
const lend = <T extends np.Array | number>(x: T): T => (typeof x === 'number' ? x : (x.ref as T));
const OPS: Ops<np.Array> = {
  matMul: (a, b) => np.matmul(lend(a), lend(b)),
  add: (a, b) => np.add(lend(a), lend(b)),
  sub: (a, b) => np.subtract(lend(a), lend(b)),
  mul: (a, b) => np.multiply(lend(a), lend(b)),
  tanh: (a) => np.tanh(lend(a)),
  mean: (a) => np.mean(lend(a)),
};

type State = { theta: np.Array[]; m: np.Array[]; v: np.Array[]; shares: np.Array[]; loss: np.Array };

function adamStep(form: Form, state: State, points: np.Array, directions: np.Array[]): State {
  const { add, sub, mul } = OPS;
  const [loss, g] = valueAndGrad((theta: np.Array[]) => burgersLoss(OPS, form, theta, points, directions))(
    tree.ref(state.theta),
  );
  const shares = [0.9, 0.999].map((beta, k) => mul(state.shares[k], beta).add(1 - beta));
  const m = state.m.map((old, k) => add(mul(old, 0.9), mul(g[k], 0.1)));
  const v = state.v.map((old, k) => add(mul(old, 0.999), mul(mul(g[k], g[k]), 0.001)));
  const theta = state.theta.map((old, k) =>
    sub(
      old,
      mul(m[k], 1e-3)
        .div(shares[0].ref)
        .div(np.sqrt(v[k].ref.div(shares[1].ref)).add(1e-8)),
    ),
  );
  return { theta, m, v, shares, loss };
}

export async function jaxJsContender(device: 'wasm' | 'webgpu', form: Form, setup: Setup): Promise<Contender> {
  if (!(await init(device)).includes(device)) throw new Error(`jax-js has no ${device} device here`);
  defaultDevice(device);
  const arrays = arraysOf(setup);
  const arrayOf = ({ values, shape }: HostArray): np.Array => np.array(values, { shape });
  const zeros = (): np.Array[] =>
    arrays.parameters.map((array) => arrayOf({ ...array, values: array.values.map(() => 0) }));
  const scalar = (): np.Array => np.array(Float32Array.of(0), { shape: [] });
  const [points, ...directions] = [arrays.points, ...arrays.directions].map(arrayOf);
  let state: State = {
    theta: arrays.parameters.map(arrayOf),
    m: zeros(),
    v: zeros(),
    shares: [scalar(), scalar()],
    loss: scalar(),
  };
  const step = jit(adamStep.bind(null, form));
  return {
    async steps(count) {
      for (let done = 0; done < count; done++) {
        state = step(state, points.ref, tree.ref(directions));
        // It is lazy, and would otherwise hold every step's arrays at once.
        if (device === 'wasm' || done % 8 === 7) await blockUntilReady(state);
      }
      await blockUntilReady(state);
      await state.theta[0].ref.data();
      return (await state.loss.ref.data())[0];
    },
    dispose() {
      tree.dispose([state, points, directions]);
      step.dispose();
    },
  };
}
