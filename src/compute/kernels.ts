import bytes from 'virtual:kernels';

/** The address of a matrix's description in the kernels' memory. */
export type Matrix = number & { readonly brand: 'Matrix' };
/** The address of a plain array there. */
export type Address = number;

export type AdamSettings = [
  span: number,
  rate: number,
  shrink: number,
  decay1: number,
  decay2: number,
  epsilon: number,
];

/** The exports of `kernels/`, where each is documented. */
export interface Kernels {
  multiply(out: Matrix, left: Matrix, right: Matrix, rows: number): void;
  addProduct(out: Matrix, left: Matrix, right: Matrix, rows: number): void;
  addTransposedProduct(out: Matrix, left: Matrix, right: Matrix, rows: number): void;
  dense(out: Matrix, input: Matrix, weights: Matrix, bias: Matrix, rows: number): void;
  denseRelu(out: Matrix, input: Matrix, weights: Matrix, bias: Matrix, rows: number): void;
  multiplyWhereActive(out: Matrix, left: Matrix, right: Matrix, active: Matrix, rows: number): void;
  transpose(out: Matrix, source: Matrix): void;
  gatherRows(out: Matrix, table: Matrix, indices: Address, rows: number): void;
  addGatheredRows(out: Matrix, table: Matrix, indices: Address, rows: number): void;
  scatterAddRows(table: Matrix, source: Matrix, indices: Address, rows: number): void;
  addColumnSums(sums: Matrix, source: Matrix, rows: number): void;
  addBiasRelu(values: Matrix, bias: Matrix, rows: number): void;
  mixExperts(mixed: Matrix, gates: Matrix, experts: Matrix, rows: number): void;
  mixExpertsBackward(
    gateGradient: Matrix,
    expertGradient: Matrix,
    mixedGradient: Matrix,
    gates: Matrix,
    experts: Matrix,
    rows: number,
  ): void;
  balanceGates(gateGradient: Matrix, gates: Matrix, weight: number, rows: number): number;
  heads(traits: Matrix, hidden: Matrix, weights: Matrix, bias: Matrix, rows: number): void;
  loss(
    traitGradient: Matrix,
    traits: Matrix,
    scores: Address,
    logSeconds: Address,
    scoreWeight: number,
    timeWeight: number,
    rows: number,
  ): number;
  headsBackward(
    hiddenGradient: Matrix,
    weightGradient: Matrix,
    biasGradient: Matrix,
    traitGradient: Matrix,
    hidden: Matrix,
    weights: Matrix,
    rows: number,
  ): void;
  attend(
    pooled: Matrix,
    weights: Address,
    keys: Matrix,
    context: Matrix,
    inputs: Matrix,
    starts: Address,
    segments: number,
  ): void;
  attendBackward(
    contextGradient: Matrix,
    pooledGradient: Matrix,
    pooled: Matrix,
    weights: Address,
    keys: Matrix,
    context: Matrix,
    inputs: Matrix,
    starts: Address,
    segments: number,
  ): void;
  spreadPooled(
    inputGradient: Matrix,
    pooledGradient: Matrix,
    weights: Address,
    starts: Address,
    segments: number,
  ): void;
  gelu(values: Matrix, rows: number): void;
  normaliseRows(values: Matrix, gain: Matrix, bias: Matrix, epsilon: number, rows: number): void;
  selfAttend(
    queries: Matrix,
    keys: Matrix,
    values: Matrix,
    scores: Address,
    heads: number,
    first: number,
    count: number,
  ): void;
  sumCells(out: Matrix, cells: Address): void;
  logLikelihoodChanges(moves: Matrix, cells: Address): void;
  sumPartnerRows(out: Matrix, table: Matrix, cells: Address): void;
  normalisePosteriors(weights: Matrix, moments: Matrix, nodes: Address, rows: number): void;
  projectCells(
    means: Address,
    variances: Address,
    persons: Matrix,
    items: Matrix,
    personOfCell: Address,
    itemOfCell: Address,
    count: number,
  ): void;
  averageLogistic(chances: Address, slopes: Address, means: Address, variances: Address, count: number): void;
  addEvidence(
    evidence: Matrix,
    partners: Matrix,
    ownerOfCell: Address,
    partnerOfCell: Address,
    linear: Address,
    precision: Address,
    count: number,
  ): void;
  scoreSites(
    linear: Address,
    precision: Address,
    scores: Address,
    means: Address,
    longestStep: number,
    count: number,
  ): void;
  timeSites(
    linear: Address,
    precision: Address,
    times: Address,
    means: Address,
    variances: Address,
    freedom: number,
    leastVariance: number,
    count: number,
  ): void;
  weighChanges(last: Address, means: Address, precision: Address, full: number, count: number): number;
  believeEvidence(beliefs: Matrix, evidence: Matrix, rows: number): void;
  adam(weights: Matrix, ...settings: AdamSettings): void;
  adamRows(
    table: Matrix,
    indices: Address,
    count: number,
    marks: Address,
    shrinkScales: Address,
    ...settings: AdamSettings
  ): void;
}

let compiled: WebAssembly.Module | undefined;

export function instantiateKernels(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(bytes);
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;
}
