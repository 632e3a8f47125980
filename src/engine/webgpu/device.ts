/** A GPU device with WebGPU's default limits, shared by the generated kernels and TensorFlow.js. */

export interface Gpu {
  device: GPUDevice;
  info: GPUAdapterInfo;
  /** Whether the adapter is emulated on the CPU. Its times say nothing about a GPU. */
  software: boolean;
  /** The adapter, for people. */
  description: string;
  /** Throws if the device has been lost or has reported an error. */
  check(): void;
  /** Throws why a call failed. A lost device fails its calls before it says that it is lost. */
  blame(error: unknown): Promise<never>;
}

const LOSS_NOTICE_MS = 1000;

/** Null if there is no adapter. */
export async function openGpu(gpu: GPU | undefined): Promise<Gpu | null> {
  const adapter = await gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return null;
  const device = await adapter.requestDevice();
  const { info } = adapter;
  const name = info.description || `${info.vendor} ${info.architecture}`.trim() || 'unnamed adapter';
  // Mesa's software driver does not call itself a fallback.
  const software =
    info.isFallbackAdapter || /llvmpipe|swiftshader|software/i.test(`${name} ${info.architecture} ${info.device}`);
  let failure: string | undefined;
  device.addEventListener(
    'uncapturederror',
    ({ error }) => (failure ??= `The GPU reported an error: ${error.message}`),
  );
  void device.lost.then(({ message }) => (failure ??= `The GPU device was lost: ${message}`));
  return {
    device,
    info,
    software,
    description: software ? `${name} (software)` : name,
    check() {
      if (failure) throw new Error(failure);
    },
    async blame(error) {
      await Promise.race([device.lost, new Promise((resolve) => setTimeout(resolve, LOSS_NOTICE_MS))]);
      throw failure ? new Error(failure) : error;
    },
  };
}
