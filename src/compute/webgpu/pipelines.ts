import adamRows from '../shaders/adam-rows.wgsl?raw';
import adamStep from '../shaders/adam-step.wgsl?raw';
import adam from '../shaders/adam.wgsl?raw';
import attendBackward from '../shaders/attend-backward.wgsl?raw';
import attend from '../shaders/attend.wgsl?raw';
import blend from '../shaders/blend.wgsl?raw';
import common from '../shaders/common.wgsl?raw';
import join from '../shaders/join.wgsl?raw';
import product from '../shaders/product.wgsl?raw';
import receive from '../shaders/receive.wgsl?raw';
import repeats from '../shaders/repeats.wgsl?raw';
import scatter from '../shaders/scatter.wgsl?raw';
import spreadPooled from '../shaders/spread-pooled.wgsl?raw';
import sumProducts from '../shaders/sum-products.wgsl?raw';
import trunk from '../shaders/trunk.wgsl?raw';

const SOURCES = {
  ...{ attend, attendBackward, blend, join, product, receive, spreadPooled, sumProducts, trunk },
  adam: adamStep + adam,
  adamRows: adamStep + repeats + adamRows,
  scatter: repeats + scatter,
};

export type Shader = keyof typeof SOURCES;

export interface Pipelines {
  /** The three bindings of common.wgsl. */
  bindings: GPUBindGroupLayout;
  of: Record<Shader, GPUComputePipeline>;
}

export async function compile(device: GPUDevice): Promise<Pipelines> {
  const buffers: GPUBufferBindingLayout[] = [
    { type: 'storage' },
    { type: 'read-only-storage' },
    { type: 'uniform', hasDynamicOffset: true },
  ];
  const bindings = device.createBindGroupLayout({
    entries: buffers.map((buffer, binding) => ({ binding, buffer, visibility: GPUShaderStage.COMPUTE })),
  });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [bindings] });
  const compiling = Object.entries(SOURCES).map(async ([name, source]) => {
    const module = device.createShaderModule({ label: name, code: common + source });
    return [name, await device.createComputePipelineAsync({ layout, compute: { module } })];
  });
  return { bindings, of: Object.fromEntries(await Promise.all(compiling)) };
}
