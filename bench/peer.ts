import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { Trial } from './in-worker';

const ENVIRONMENT = join(import.meta.dirname, '../.cache/python');

/** `PYTHON` or `python3` if it has the peer's packages; otherwise an environment of our own, made on first use. */
export function findPython(): string {
  const given = process.env.PYTHON ?? 'python3';
  const own = join(ENVIRONMENT, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  const ready = [given, own].find((python) => spawnSync(python, ['-c', 'import pandas, torch']).status === 0);
  if (ready) return ready;
  console.error('Installing PyTorch and pandas into .cache/python…');
  execFileSync(given, ['-m', 'venv', ENVIRONMENT], { stdio: 'inherit' });
  execFileSync(own, ['-m', 'pip', 'install', '--quiet', 'torch', 'pandas'], { stdio: 'inherit' });
  return own;
}

export function runPeer(python: string, responses: string, seed: number): Trial & { version: string } {
  const script = join(import.meta.dirname, 'peers/mtdirt_torch.py');
  return JSON.parse(execFileSync(python, [script, responses, String(seed)], { encoding: 'utf8' }));
}
