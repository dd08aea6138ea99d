import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { requestAdapter } from '../../../compute/gpu';
import type { Engine } from '../engine';
import type { Layout } from '../layout';
import { TensorFlowEngine } from './tensorflow-engine';

const BACKEND = 'webgpu';
let device: Promise<GPUDevice> | undefined;

export async function createWebGpuEngine(layout: Layout): Promise<Engine> {
  await (device ??= connect());
  return new TensorFlowEngine(layout);
}

/** Replaces the library's own start-up, so that a lost device can be followed by a new one. */
async function connect(): Promise<GPUDevice> {
  const adapter = await requestAdapter();
  if (!adapter) throw new Error('this browser offers no WebGPU adapter');
  const { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize } = adapter.limits;
  const opened = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize, maxComputeWorkgroupStorageSize },
  });
  // A failed dispatch leaves wrong numbers and throws nothing. Ending the device makes the next read fail instead.
  opened.addEventListener('uncapturederror', () => opened.destroy());
  void opened.lost.then(() => (device = undefined));
  if (tf.findBackendFactory(BACKEND)) tf.removeBackend(BACKEND);
  tf.registerBackend(BACKEND, () => new WebGPUBackend(opened, adapter.info));
  // Forwarding small tensors to JavaScript would make every step wait for the device.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  await tf.setBackend(BACKEND);
  return opened;
}
