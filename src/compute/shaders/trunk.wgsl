// A response to a workgroup, from its rows to its four traits and, in training, back again.
// Its units stay in the workgroup's memory, in the columns of models/deep/webgpu/tape.ts.
const LANES = 64u;
const WIDTH = 16u;
const TOWERS = 4u;
const EXPERT_DEPTH = 2u;
const TOWER_DEPTH = 3u;
/** With eight experts of each kind. */
const MOST_UNITS = 840u;

var<workgroup> units: array<f32, MOST_UNITS>;
/** A ReLU's gradient is kept as it is before the ReLU. */
var<workgroup> gradients: array<f32, MOST_UNITS>;

struct Trunk {
  experts: u32,
  allExperts: u32,
  // Columns of `units`. Each level of the experts, or of the towers, follows the one before.
  gates: u32,
  hidden: u32,
  outputs: u32,
  mixed: u32,
  traits: u32,
  one: u32,
  // Addresses of weights.
  inputBias: u32,
  expertWeights: u32,
  expertBiases: u32,
  towerWeights: u32,
  towerBiases: u32,
  headWeights: u32,
  headBiases: u32,
}

fn run(given: Arguments, response: u32, lane: u32) {
  let trunk = Trunk(
    next(given), next(given), next(given), next(given), next(given), next(given), next(given), next(given),
    next(given), next(given), next(given), next(given), next(given), next(given), next(given),
  );
  gather(trunk, given, response, lane);
  forward(trunk, lane);
  let isTraining = next(given) == 1;
  let out = nextMatrix(given);
  if (isTraining) {
    let gradientsOut = nextMatrix(given);
    backward(trunk, given, response, lane);
    for (var unit = lane; unit <= trunk.one; unit += LANES) {
      store(at(out, response, unit), units[unit]);
      store(at(gradientsOut, response, unit), gradients[unit]);
    }
  } else {
    let gatesOut = nextMatrix(given);
    if (lane < 2) { store(at(out, response, lane), predicted(trunk)[lane]); }
    if (lane < TOWERS * trunk.allExperts) { store(at(gatesOut, response, lane), units[trunk.gates + lane]); }
  }
}

/** The first layer and the gates' logits, from the person's row, the item's and the text's. */
fn gather(trunk: Trunk, given: Arguments, response: u32, lane: u32) {
  let rows = nextMatrix(given);
  let addend = nextMatrix(given);
  let addedFrom = next(given);
  let textOutputs = nextMatrix(given);
  let person = inbox[next(given) + response];
  let item = inbox[next(given) + response];
  let slot = inbox[next(given) + response];
  for (var unit = lane; unit < trunk.hidden; unit += LANES) {
    var sum = load(at(rows, person, unit)) + load(at(rows, item, unit));
    if (unit >= addedFrom) { sum += load(at(addend, slot, unit - addedFrom)); }
    if (unit < trunk.gates) { sum = max(0, sum + load(trunk.inputBias + unit)); }
    units[unit] = sum;
  }
  for (var unit = lane; unit < WIDTH * (trunk.allExperts - trunk.experts); unit += LANES) {
    units[trunk.outputs + WIDTH * trunk.experts + unit] = load(at(textOutputs, slot, unit));
  }
  if (lane == 0) { units[trunk.one] = 1; }
  workgroupBarrier();
}

fn forward(trunk: Trunk, lane: u32) {
  for (var level = 0u; level < EXPERT_DEPTH; level++) { dense(expertLayer(trunk, level), lane); }

  // The softmax over the experts, for lane's gate. Lanes are [expert][tower] here, and [tower][unit] in the mix.
  let gateCount = TOWERS * trunk.allExperts;
  var largest = -1e30;
  for (var gate = lane % TOWERS; gate < gateCount; gate += TOWERS) { largest = max(largest, units[trunk.gates + gate]); }
  var total = 0.0;
  for (var gate = lane % TOWERS; gate < gateCount; gate += TOWERS) { total += share(units[trunk.gates + gate], largest); }
  workgroupBarrier();
  if (lane < gateCount) { units[trunk.gates + lane] = share(units[trunk.gates + lane], largest) / total; }
  workgroupBarrier();
  var mixed = 0.0;
  for (var expert = 0u; expert < trunk.allExperts; expert++) {
    mixed += units[trunk.gates + expert * TOWERS + lane / WIDTH] * units[trunk.outputs + expert * WIDTH + lane % WIDTH];
  }
  units[trunk.mixed + lane] = mixed;
  workgroupBarrier();

  for (var level = 0u; level < TOWER_DEPTH; level++) { dense(towerLayer(trunk, level), lane); }
  if (lane < TOWERS) {
    var sum = load(trunk.headBiases + lane);
    for (var unit = lane * WIDTH; unit < (lane + 1) * WIDTH; unit++) {
      sum += units[trunk.traits - LANES + unit] * load(trunk.headWeights + unit);
    }
    units[trunk.traits + lane] = max(0, sum);
  }
  workgroupBarrier();
}

/** Never zero, so that the gates' imbalance stays finite. */
fn share(logit: f32, largest: f32) -> f32 {
  return exp(max(logit - largest, -30));
}

/** θ − β and λ − ζ. */
fn predicted(trunk: Trunk) -> vec2f {
  return vec2f(units[trunk.traits] - units[trunk.traits + 2], units[trunk.traits + 3] - units[trunk.traits + 1]);
}

/** An outcome and its weight in the loss. Shaders may not compare with NaN, so a missing one is told by its bits. */
fn nextOutcome(given: Arguments, response: u32) -> vec2f {
  let bits = inbox[next(given) + response];
  let weight = nextFloat(given);
  let isKnown = (bits & 0x7fffffff) <= 0x7f800000;
  return vec2f(bitcast<f32>(select(0, bits, isKnown)), select(0.0, weight, isKnown));
}

/** Fills `gradients`. The constant unit's is the loss. */
fn backward(trunk: Trunk, given: Arguments, response: u32, lane: u32) {
  let score = nextOutcome(given, response);
  let time = nextOutcome(given, response);
  let balance = nextFloat(given);
  let logit = predicted(trunk).x;
  let error = predicted(trunk).y - time.x;
  let tail = exp(-abs(logit));
  let byLogit = score.y * (select(tail, 1, logit >= 0) / (1 + tail) - score.x);
  let byTime = 2 * time.y * error;
  let tower = lane / WIDTH;
  let byTrait = whereActive(vec4f(byLogit, -byTime, -byLogit, byTime)[tower], units[trunk.traits + tower]);
  let last = trunk.traits - LANES + lane;
  gradients[last] = whereActive(byTrait * load(trunk.headWeights + lane), units[last]);
  if (lane % WIDTH == 0) { gradients[trunk.traits + tower] = byTrait; }
  if (lane == 0) {
    var loss = score.y * (max(logit, 0) - logit * score.x + log(1 + tail)) + time.y * error * error;
    for (var gate = 0u; balance > 0 && gate < 2 * TOWERS; gate++) {
      loss -= 0.5 * balance * log(2 * shareOfKind(trunk, gate / TOWERS, gate % TOWERS));
    }
    gradients[trunk.one] = loss;
  }
  workgroupBarrier();
  for (var level = TOWER_DEPTH; level > 0; level--) { denseBackward(towerLayer(trunk, level - 1), level > 1, lane); }
  mixBackward(trunk, balance, lane);
  for (var level = EXPERT_DEPTH; level > 0; level--) { denseBackward(expertLayer(trunk, level - 1), true, lane); }
}

fn mixBackward(trunk: Trunk, balance: f32, lane: u32) {
  if (lane < TOWERS * trunk.allExperts) {
    let expert = lane / TOWERS;
    let mixed = trunk.mixed + (lane % TOWERS) * WIDTH;
    var pull = 0.0;
    for (var unit = 0u; unit < WIDTH; unit++) {
      pull += gradients[mixed + unit] * (units[trunk.outputs + expert * WIDTH + unit] - units[mixed + unit]);
    }
    if (balance > 0) { pull += balance * (1 - 0.5 / shareOfKind(trunk, expert / trunk.experts, lane % TOWERS)); }
    gradients[trunk.gates + lane] = units[trunk.gates + lane] * pull;
  }
  for (var unit = lane; unit < WIDTH * trunk.allExperts; unit += LANES) {
    var sum = 0.0;
    for (var tower = 0u; tower < TOWERS; tower++) {
      sum += units[trunk.gates + (unit / WIDTH) * TOWERS + tower] * gradients[trunk.mixed + tower * WIDTH + unit % WIDTH];
    }
    gradients[trunk.outputs + unit] = whereActive(sum, units[trunk.outputs + unit]);
  }
  workgroupBarrier();
}

/** What a tower's gate gives to the ordinary experts (kind 0) or to the text's. */
fn shareOfKind(trunk: Trunk, kind: u32, tower: u32) -> f32 {
  var sum = 0.0;
  for (var expert = kind * trunk.experts; expert < (kind + 1) * trunk.experts; expert++) {
    sum += units[trunk.gates + expert * TOWERS + tower];
  }
  return sum;
}

/** One level of several 16-wide networks that stand side by side. */
struct Layer {
  size: u32,
  input: u32,
  output: u32,
  weights: u32,
  biases: u32,
}

fn expertLayer(trunk: Trunk, level: u32) -> Layer {
  let size = WIDTH * trunk.experts;
  let output = trunk.hidden + level * size;
  let input = select(output - size, 0, level == 0);
  return Layer(size, input, output, trunk.expertWeights + level * size * WIDTH, trunk.expertBiases + level * size);
}

fn towerLayer(trunk: Trunk, level: u32) -> Layer {
  let input = trunk.mixed + level * LANES;
  return Layer(LANES, input, input + LANES, trunk.towerWeights + level * LANES * WIDTH, trunk.towerBiases + level * LANES);
}

fn dense(layer: Layer, lane: u32) {
  for (var unit = lane; unit < layer.size; unit += LANES) {
    let network = unit - unit % WIDTH;
    var sum = load(layer.biases + unit);
    for (var term = 0u; term < WIDTH; term++) {
      sum += units[layer.input + network + term] * load(layer.weights + (network + term) * WIDTH + unit % WIDTH);
    }
    units[layer.output + unit] = max(0, sum);
  }
  workgroupBarrier();
}

fn denseBackward(layer: Layer, inputIsRelu: bool, lane: u32) {
  for (var unit = lane; unit < layer.size; unit += LANES) {
    let network = unit - unit % WIDTH;
    var sum = 0.0;
    for (var term = 0u; term < WIDTH; term++) {
      sum += gradients[layer.output + network + term] * load(layer.weights + unit * WIDTH + term);
    }
    gradients[layer.input + unit] = whereActive(sum, select(1.0, units[layer.input + unit], inputIsRelu));
  }
  workgroupBarrier();
}
