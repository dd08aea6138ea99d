import { addDraw, BATCHES, emptyDraws, summariseDraws, type Draws } from '../../numeric/draws';
import { Random } from '../../numeric/random';
import { PERSON_TRAITS, type Estimate, type Traces } from '../description';
import type { Sampling } from '../fit-report';
import type { FastFit } from './fast-fit';
import { fastEstimates, valuesAt, type Quantities, type Quantity } from './quantities';
import { Sampler } from './sampler';

const BURN_IN_SHARE = 0.2;
const TRACE_POINTS = 200;
/** Clear of the streams that the networks and folds use. */
const FIRST_STREAM = 100;
const ENOUGH = { rHat: 1.05, effectiveDraws: 100 };

/** A trace holds one row of values for each of its points. The persons have none. */
export type Chain = Quantities<{ draws: Draws; trace: Float32Array | null }>;

export function keptDraws(sweeps: number): number {
  return BATCHES * Math.floor((sweeps * (1 - BURN_IN_SHARE)) / BATCHES);
}

export function runChain(
  fit: FastFit,
  sweeps: number,
  seed: number,
  chain: number,
  onSweep: (done: number) => void,
): Chain {
  const sampler = new Sampler(fit, new Random(seed, FIRST_STREAM + chain));
  const kept = keptDraws(sweeps);
  const points = Math.min(TRACE_POINTS, kept);
  const records = Object.entries(fastEstimates(fit)).map(([name, { value, se }]) => ({
    name: name as Quantity,
    draws: emptyDraws(value, se, kept),
    trace: PERSON_TRAITS.some((trait) => trait === name) ? null : new Float32Array(points * value.length),
  }));
  for (let sweep = 1; sweep <= sweeps; sweep++) {
    sampler.sweep();
    if (sweep % Math.ceil(sweeps / 50) === 0) onSweep(sweep);
    const draw = sweep - 1 - (sweeps - kept);
    if (draw < 0) continue;
    const values = valuesAt(fit.observations, sampler.point, sampler.abilities, sampler.speeds);
    for (const { name, draws, trace } of records) {
      addDraw(draws, values[name]!);
      trace?.set(values[name]!, Math.floor((draw * points) / kept) * draws.centre.length);
    }
  }
  return Object.fromEntries(records.map(({ name, ...record }) => [name, record]));
}

export function joinChains(chains: Chain[], sweeps: number) {
  const estimates: Quantities<Estimate> = {};
  const traces: Traces = { firstSweep: sweeps - keptDraws(sweeps), lastSweep: sweeps, quantities: {} };
  const sampling: Sampling = {
    chains: chains.length,
    draws: sweeps,
    burnIn: traces.firstSweep,
    worstRHat: 0,
    leastEffectiveDraws: Infinity,
  };
  for (const name of Object.keys(chains[0]) as Quantity[]) {
    const records = chains.map((chain) => chain[name]!);
    const { mean, spread, rHat, effectiveDraws, quantile } = summariseDraws(records.map(({ draws }) => draws));
    const interval = { low: quantile(0.05), high: quantile(0.95) };
    if (records[0].trace) traces.quantities[name] = records.map(({ trace }) => trace!);
    // −d/a has no mean when a slope may be near zero. It is told by quantiles, and judged by its two parts.
    if (name === 'difficulty') {
      const below = quantile(0.1587);
      estimates[name] = {
        value: quantile(0.5),
        se: quantile(0.8413).map((above, item) => (above - below[item]) / 2),
        ...interval,
      };
      continue;
    }
    estimates[name] = { value: mean, se: spread, ...interval, rHat, effectiveDraws };
    records[0].draws.centre.forEach((centre, index) => {
      if (Number.isNaN(centre)) return;
      sampling.worstRHat = Math.max(sampling.worstRHat, rHat[index]);
      sampling.leastEffectiveDraws = Math.min(sampling.leastEffectiveDraws, effectiveDraws[index]);
    });
  }
  const converged = sampling.worstRHat <= ENOUGH.rHat && sampling.leastEffectiveDraws >= ENOUGH.effectiveDraws;
  return { estimates, traces, sampling, converged };
}
