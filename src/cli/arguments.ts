import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { InputError, messageOf } from '../dataset/input-error';
import { HOLD_OUTS } from '../evaluation/folds';
import {
  checkRange,
  DEFAULT_SETTINGS,
  MODEL_NAMES,
  type ModelName,
  type RANGES,
  type Settings,
} from '../jobs/settings';

export const HELP = `ItemTempo: what each question and student did, in correctness and in time.

  itemtempo [--port N] [--no-open]            Serve the page on this machine, and open it
  itemtempo read RESPONSES                    Print the file as understood
  itemtempo fit RESPONSES --out DIR           Write persons.csv, items.csv and fit.json
  itemtempo predict RESPONSES --pairs FILE    Print predictions for person-item pairs
  itemtempo evaluate RESPONSES                Print held-out accuracy beside a baseline, as JSON

  --items FILE      The items' text
  --model NAME      ${MODEL_NAMES.join(' (default) or ')}
  --encoder NAME    A Hugging Face id, a folder, or none (default: classical text features only)
  --hold-out WHAT   For evaluate: cells (default), items or persons
  --experts N       Experts of each kind (default ${DEFAULT_SETTINGS.experts})
  --alpha A         The scores' share of the loss (default ${DEFAULT_SETTINGS.alpha})
  --seed N          Default ${DEFAULT_SETTINGS.seed}
  --threads N       Default: all cores
`;

const COMMANDS = ['read', 'fit', 'predict', 'evaluate'] as const;
const TEXT = { type: 'string' } as const;
const FLAG = { type: 'boolean' } as const;
const OPTIONS = {
  ...{ items: TEXT, model: TEXT, encoder: TEXT, out: TEXT, pairs: TEXT, 'hold-out': TEXT },
  ...{ experts: TEXT, alpha: TEXT, seed: TEXT, threads: TEXT, port: TEXT, 'no-open': FLAG },
  help: { ...FLAG, short: 'h' },
} as const;

export interface JobArguments {
  command: (typeof COMMANDS)[number];
  responses: string;
  items?: string;
  out?: string;
  pairs?: string;
  model: ModelName;
  encoder: string;
  threads: number;
  settings: Settings;
}

export type Arguments = JobArguments | { command: 'help' } | { command: 'serve'; port?: number; open: boolean };

export function readArguments(args: string[]): Arguments {
  const { values, positionals } = parse(args);
  if (values.help) return { command: 'help' };
  if (positionals.length === 0) {
    if (values.port && !(/^\d+$/.test(values.port) && Number(values.port) < 65_536))
      throw new InputError('--port must be a whole number below 65536.');
    return { command: 'serve', port: values.port ? Number(values.port) : undefined, open: !values['no-open'] };
  }
  const command = oneOf('The command', positionals[0], COMMANDS);
  if (positionals.length !== 2) throw new InputError(`${command} takes one responses file. See --help.`);
  if (command === 'fit' && !values.out) throw new InputError('fit needs --out DIR.');
  if (command === 'predict' && !values.pairs) throw new InputError('predict needs --pairs FILE.');
  const number = (name: keyof typeof RANGES, fallback: number): number =>
    checkRange(name, Number(values[name] ?? fallback));
  const { experts, alpha, seed, holdOut } = DEFAULT_SETTINGS;
  return {
    command,
    responses: positionals[1],
    items: values.items,
    out: values.out,
    pairs: values.pairs,
    model: oneOf('--model', values.model ?? MODEL_NAMES[0], MODEL_NAMES),
    encoder: values.encoder ?? 'none',
    threads: number('threads', availableParallelism()),
    settings: {
      experts: number('experts', experts),
      alpha: number('alpha', alpha),
      seed: number('seed', seed),
      engine: 'simd',
      holdOut: oneOf('--hold-out', values['hold-out'] ?? holdOut, HOLD_OUTS),
    },
  };
}

function parse(args: string[]) {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new InputError(`${messageOf(error).split('. ')[0]}. See --help.`);
  }
}

function oneOf<Choice extends string>(what: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new InputError(`${what} must be one of ${choices.join(', ')}, not "${value}".`);
}
