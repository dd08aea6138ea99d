/** The most calls in one dispatch: the length of `calls` in common.wgsl. */
export const MOST_STACKED = 64;

/**
 * Interleaves queues, each in its own order, into stacks of calls to one shader. Fits that repeat the same cycle of
 * shaders fall into step, and then cost no more dispatches than one fit does.
 */
export function* stacks<Call extends { shader: unknown }>(queues: Call[][]): Generator<Call[]> {
  let left = queues.filter((calls) => calls.length > 0).map((calls) => ({ calls, next: 0 }));
  while (left.length > 0) {
    // The queue with the most to do leads, so that the others wait for it and it never waits for them.
    const leader = left.reduce((a, b) => (b.calls.length - b.next > a.calls.length - a.next ? b : a));
    const { shader } = leader.calls[leader.next];
    const stack: Call[] = [];
    for (const queue of left)
      if (queue.calls[queue.next].shader === shader && stack.length < MOST_STACKED)
        stack.push(queue.calls[queue.next++]);
    yield stack;
    left = left.filter(({ calls, next }) => next < calls.length);
  }
}
