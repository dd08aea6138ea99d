// Heads every kernel, which defines LANES and `run`. Addresses count 32-bit words.
// One dispatch serves a stack of calls to the kernel, one for each z.

@group(0) @binding(0) var<storage, read_write> memory: array<u32>;
/** The calls' arguments, each call's led by its number of workgroups. */
@group(0) @binding(1) var<storage, read> inbox: array<u32>;
/** Where each call's arguments start. */
@group(0) @binding(2) var<uniform> calls: array<vec4u, 16>;

alias Arguments = ptr<function, u32>;

struct Matrix {
  data: u32,
  rowStride: u32,
  columnStride: u32,
}

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) id: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let start = calls[id.z / 4][id.z % 4];
  for (var group = id.x; group < inbox[start]; group += grid.x) {
    var cursor = start + 1;
    run(&cursor, group, lane);
    workgroupBarrier();
  }
}

fn next(given: Arguments) -> u32 {
  *given += 1;
  return inbox[*given - 1];
}

fn nextFloat(given: Arguments) -> f32 {
  return bitcast<f32>(next(given));
}

fn nextMatrix(given: Arguments) -> Matrix {
  *given += 3;
  return Matrix(inbox[*given - 3], inbox[*given - 2], inbox[*given - 1]);
}

fn at(matrix: Matrix, row: u32, column: u32) -> u32 {
  return matrix.data + row * matrix.rowStride + column * matrix.columnStride;
}

fn load(address: u32) -> f32 {
  return bitcast<f32>(memory[address]);
}

fn store(address: u32, value: f32) {
  memory[address] = bitcast<u32>(value);
}

fn add(address: u32, value: f32) {
  store(address, load(address) + value);
}

fn whereActive(gradient: f32, activation: f32) -> f32 {
  return select(0.0, gradient, activation > 0);
}
