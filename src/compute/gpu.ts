/** What WebGPU offers here. A software adapter is far slower than the SIMD kernels, and is never picked for a user. */
export type GpuKind = 'hardware' | 'software' | 'none';

export function requestAdapter(): Promise<GPUAdapter | null> {
  const gpu = (globalThis.navigator as Navigator | undefined)?.gpu;
  return gpu?.requestAdapter({ powerPreference: 'high-performance' }) ?? Promise.resolve(null);
}

export async function detectGpu(): Promise<GpuKind> {
  const adapter = await requestAdapter();
  if (!adapter) return 'none';
  const { isFallbackAdapter, vendor, architecture, description } = adapter.info;
  // Some software drivers do not call themselves a fallback.
  const emulated = /swiftshader|llvmpipe|lavapipe|warp|basic render/i.test(`${vendor} ${architecture} ${description}`);
  return isFallbackAdapter || emulated ? 'software' : 'hardware';
}
