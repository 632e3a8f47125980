/** JᵀJ by TensorFlow.js's matrix product, straight from the buffer that the generated kernel filled. */
import * as tf from '@tensorflow/tfjs-core';
import { useGpu } from '../tfjs/backend';
import type { Gpu } from './device';
import type { GramChunk } from './program';

/** Returns a function to call for each chunk in turn. After the last, it hands the total to `store`. */
export async function gramAccumulator(
  gpu: Gpu,
  jacobian: GPUBuffer,
  store: (total: GPUBuffer, floats: number, target: string) => void,
): Promise<(chunk: GramChunk) => void> {
  await useGpu(gpu);
  let total: tf.Tensor | undefined;
  return ({ rows, columns, target }) => {
    const sum = tf.tidy(() => {
      const j = tf.tensor({ buffer: jacobian, zeroCopy: true }, [rows, columns], 'float32');
      const product = tf.matMul(j, j, true, false);
      return total ? tf.add(total, product) : product;
    });
    total?.dispose();
    total = sum;
    // This also submits what TensorFlow.js has held back, before the next chunk overwrites `jacobian`.
    const { buffer, tensorRef } = sum.dataToGPU();
    if (target !== null) {
      store(buffer as GPUBuffer, columns ** 2, target);
      total.dispose();
      total = undefined;
    }
    tensorRef.dispose();
  };
}
