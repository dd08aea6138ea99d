import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Trial } from './in-worker';

const CACHE = join(import.meta.dirname, '../.cache');
const ONE_THREAD = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };

export const NO_MIRT = '\nThere is no R with mirt, nor micromamba to install it, so the ratios are not measured.';

const works = (program: string, ...args: string[]): boolean => spawnSync(program, args).status === 0;
const install = (program: string, ...args: string[]): unknown =>
  execFileSync(program, args, { stdio: ['ignore', 2, 2] });

function runPeer<Result>(program: string, script: string, ...args: string[]): Result & { version: string } {
  const path = join(import.meta.dirname, 'peers', script);
  return JSON.parse(execFileSync(program, [path, ...args], { encoding: 'utf8', env: ONE_THREAD }));
}

/** With `PYTHON` or `python3` if it has the packages; otherwise in an environment of our own, made on first use. */
export function pyTorchPeer(responses: string) {
  const given = process.env.PYTHON ?? 'python3';
  const own = join(CACHE, 'python', process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const ready = [given, own].find((python) => works(python, '-c', 'import pandas, torch'));
  if (!ready) {
    console.error('Installing PyTorch and pandas into .cache/python…');
    install(given, '-m', 'venv', join(CACHE, 'python'));
    install(own, '-m', 'pip', 'install', '--quiet', 'torch', 'pandas');
  }
  return (seed: number) => runPeer<Trial>(ready ?? own, 'mtdirt_torch.py', responses, String(seed));
}

/** With `RSCRIPT` or `Rscript` if it has mirt; otherwise micromamba installs one. Null when neither can be had. */
export function mirtPeer(responses: string) {
  const own = join(CACHE, 'r/bin/Rscript');
  const ready = [process.env.RSCRIPT ?? 'Rscript', own].find((r) => works(r, '-e', 'library(mirt)'));
  if (!ready) {
    if (!works('micromamba', '--version')) return null;
    console.error('Installing R and mirt into .cache/r…');
    install('micromamba', 'create', '--yes', '--quiet', '--prefix', join(CACHE, 'r'), '-c', 'conda-forge', 'r-mirt');
  }
  return () => runPeer<{ seconds: number; logLikelihood: number }>(ready ?? own, 'mirt_2pl.R', responses);
}
