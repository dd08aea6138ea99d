// npm run bench:scale [-- --sizes A,B] [--features A,B] [--through command|page] [--compare MODELS] [--cores N] [--seed N]
// Times every feature on simulated exams, against the targets for growth, memory and the page's longest task.
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { MODEL_NAMES } from '../../src/models/catalogue';
import { examFiles, SIZES } from './exams';
import { FEATURES } from './features';
import { Table } from './table';
import { throughCommand } from './through-command';
import { Journey } from './through-page';
import { TimedPage } from './timed-page';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { sizes: text, features: text, through: text, compare: text, cores: text, seed: text },
});

/** All of them, unless the option lists some. */
function chosen<Name extends string>(option: keyof typeof values, names: readonly Name[]): Name[] {
  const listed = values[option]?.split(',') ?? names;
  if (!listed.every((name) => names.includes(name as Name))) throw new Error(`--${option} takes ${names.join(', ')}.`);
  return names.filter((name) => listed.includes(name));
}

const [sizes, ways] = [chosen('sizes', Object.keys(SIZES)), chosen('through', ['command', 'page'])];
const plan = {
  features: chosen('features', FEATURES),
  compared: chosen('compare', MODEL_NAMES),
  cores: Number(values.cores) || undefined,
};
const seed = Number(values.seed ?? 1);
const table = new Table();
console.log(`${cpus().length} cores of ${cpus()[0].model}; Node ${process.version}; seed ${seed}\n`);
for (const size of sizes) {
  const [files, record] = [examFiles(size, seed), table.recorder(size)];
  if (ways.includes('command')) throughCommand(files, plan, record);
  if (ways.includes('page'))
    await TimedPage.visit((timed) => new Journey(timed, record).through(files, plan, SIZES[size].items), plan.cores);
}
table.print(sizes);
