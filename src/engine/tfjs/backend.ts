/** Points TensorFlow.js at our own device: the one that it would request has raised limits and ignores loss. */
import * as tf from '@tensorflow/tfjs-core';
import { WebGPUBackend, webgpu_util } from '@tensorflow/tfjs-backend-webgpu';
import type { Gpu } from '../webgpu/device';

tf.enableProdMode();

let attached: Gpu | undefined;

export async function useGpu(gpu: Gpu, { reproducible = true } = {}): Promise<void> {
  if (attached !== gpu) {
    attached = gpu;
    if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
    tf.registerBackend('webgpu', () => new WebGPUBackend(gpu.device, gpu.info));
  }
  // Left to choose (−1), it may split a product's sums and add the parts in no fixed order.
  tf.env().set('WEBGPU_MATMUL_PROGRAM_TYPE', reproducible ? webgpu_util.MatMulProgramType.MatMulPackedProgram : -1);
  if (!(await tf.setBackend('webgpu'))) throw new Error('TensorFlow.js could not start on WebGPU.');
}
