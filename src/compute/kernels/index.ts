// AssemblyScript. The kernels keep no state: `../kernels.ts` declares them and `../heap.ts` owns their memory.
export {
  addProduct,
  addTransposedProduct,
  dense,
  denseRelu,
  multiply,
  multiplyWhereActive,
  transpose,
} from './products';
export { addBiasRelu, addColumnSums, addGatheredRows, gatherRows, scatterAddRows } from './rows';
export { balanceGates, mixExperts, mixExpertsBackward } from './gates';
export { heads, headsBackward, loss } from './heads';
export { attend, attendBackward, spreadPooled } from './attention';
export { gelu, normaliseRows, selfAttend } from './transformer';
export { adam, adamRows } from './adam';
export { logLikelihoodChanges, sumCells, sumPartnerRows } from './cells';
export { addEvidence, averageLogistic, believeEvidence, projectCells } from './beliefs';
export { normalisePosteriors } from './posterior';
export { scoreSites, timeSites, weighChanges } from './sites';
