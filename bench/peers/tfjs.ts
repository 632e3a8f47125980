/** The workload in TensorFlow.js ops, on its current backend, with nothing of our engines' bookkeeping. */
import * as tf from '@tensorflow/tfjs';
import type { Setup } from '../../src/train/setup';
import type { Contender } from '../workload';
import { arraysOf, burgersLoss, type Form, type HostArray } from './burgers';

export function tfjsContender(form: Form, setup: Setup): Contender {
  const arrays = arraysOf(setup);
  const tensorOf = ({ values, shape }: HostArray): tf.Tensor => tf.tensor(values, shape);
  const parameters = arrays.parameters.map((array) => tf.tidy(() => tf.variable(tensorOf(array))));
  const [points, ...directions] = [arrays.points, ...arrays.directions].map(tensorOf);
  const adam = tf.train.adam(1e-3, 0.9, 0.999, 1e-8);
  const lossOf = (): tf.Scalar => burgersLoss<tf.Tensor>(tf, form, parameters, points, directions) as tf.Scalar;
  return {
    async steps(count) {
      for (let step = 1; step < count; step++) adam.minimize(lossOf, false, parameters);
      const loss = adam.minimize(lossOf, true, parameters) as tf.Scalar;
      await parameters[0].data();
      return (await loss.data().finally(() => loss.dispose()))[0];
    },
    dispose() {
      adam.dispose();
      tf.dispose([points, ...directions, ...parameters]);
    },
  };
}
