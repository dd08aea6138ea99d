import type { Inbox } from './inbox';
import type { Memory, Span } from './memory';
import type { Pipelines, Shader } from './pipelines';
import { MOST_STACKED, stacks } from './stacking';

/** The device starts on these while the next are recorded, and can draw the screen in between. */
const DISPATCHES_AT_ONCE = 256;

export interface Gpu {
  device: GPUDevice;
  pipelines: Pipelines;
  memory: Memory;
  inbox: Inbox;
}

interface Run {
  shader: Shader;
  groups: number;
  /** In the inbox. */
  start: number;
}

interface Read extends Span {
  shader: null;
  /** In the submission's results. */
  offset: number;
}

export type Call = Run | Read;

/** A stack of calls, and where in the inbox the starts of their arguments are listed. */
interface Step {
  calls: Call[];
  table: number;
}

/** Runs the queues, and resolves to all that they read once they have ended. */
export async function submit(gpu: Gpu, queues: Call[][], wordsRead: number): Promise<Float32Array> {
  const { device, inbox } = gpu;
  const steps = Array.from(stacks(queues), (calls) => {
    const starts = Int32Array.from(calls, ({ start }) => start);
    return { calls, table: inbox.put(starts, MOST_STACKED) };
  });
  device.pushErrorScope('validation');
  const sent = inbox.send();
  const resources = [{ buffer: gpu.memory.buffer }, { buffer: sent }, { buffer: sent, size: 4 * MOST_STACKED }];
  const bindings = device.createBindGroup({
    layout: gpu.pipelines.bindings,
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
  const { MAP_READ, COPY_DST } = GPUBufferUsage;
  const results = device.createBuffer({ size: 4 * (wordsRead + 1), usage: MAP_READ | COPY_DST });
  for (let first = 0; first < steps.length; first += DISPATCHES_AT_ONCE)
    device.queue.submit([record(gpu, steps.slice(first, first + DISPATCHES_AT_ONCE), bindings, results)]);
  // A spare word is written last, so that the mapping waits for every call.
  const ending = device.createCommandEncoder();
  ending.clearBuffer(results, 4 * wordsRead);
  device.queue.submit([ending.finish()]);
  const [error] = await Promise.all([device.popErrorScope(), results.mapAsync(GPUMapMode.READ)]);
  if (error) {
    device.destroy();
    throw new Error(error.message);
  }
  const copy = new Float32Array(results.getMappedRange().slice(0));
  results.destroy();
  return copy;
}

function record(gpu: Gpu, steps: Step[], bindings: GPUBindGroup, results: GPUBuffer): GPUCommandBuffer {
  const encoder = gpu.device.createCommandEncoder();
  const mostGroups = gpu.device.limits.maxComputeWorkgroupsPerDimension;
  let pass = encoder.beginComputePass();
  for (const { calls, table } of steps) {
    const { shader } = calls[0];
    if (shader) {
      const groups = Math.max(...(calls as Run[]).map(({ groups }) => groups));
      pass.setPipeline(gpu.pipelines.of[shader]);
      pass.setBindGroup(0, bindings, [4 * table]);
      pass.dispatchWorkgroups(Math.min(mostGroups, groups), 1, calls.length);
    } else {
      pass.end();
      for (const { start, count, offset } of calls as Read[])
        encoder.copyBufferToBuffer(gpu.memory.buffer, 4 * start, results, 4 * offset, 4 * count);
      pass = encoder.beginComputePass();
    }
  }
  pass.end();
  return encoder.finish();
}
