// Every feature through the built command, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DEFAULT_MODEL, MODELS } from '../../src/models/catalogue';
import type { ExamFiles } from './exams';
import type { Plan } from './features';
import type { Measured, Recorder } from './table';

const COMMAND = join(import.meta.dirname, '../../dist/command/main.js');
/** Loaded first, it writes the peak kilobytes to a fourth stream as the process ends. */
const REPORT_PEAK = `import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

export function throughCommand(files: ExamFiles, { features, compared, cores }: Plan, record: Recorder): void {
  const folder = (name: string): string => join(dirname(files.responses), name);
  const exam = [files.responses, '--items', files.items, '--persons', files.persons];
  const threads = cores ? ['--threads', String(cores)] : [];
  const time = (what: string, command: string, ...options: string[]): void =>
    record(`Command: ${what}`, run([command, ...exam, ...options]));
  for (const feature of features)
    switch (feature) {
      case 'read':
        time('read', 'read');
        break;
      case 'review':
        time('review, with its report', 'review', '--pass-mark', '60%', '--out', folder('review'));
        break;
      case 'score':
        if (!existsSync(folder(DEFAULT_MODEL))) run(['fit', ...exam, '--out', folder(DEFAULT_MODEL)]);
        time('score', 'score', '--fitted', folder(DEFAULT_MODEL));
        break;
      case 'forecast':
        time('forecast', 'forecast', '--new', files.questions);
        break;
      case 'assemble':
        time('assemble', 'assemble', '--forms', '2', '--length', '4', '--out', folder('forms'));
        break;
      case 'compare':
        time(`compare ${compared.length} models`, 'compare', '--models', compared.join(), ...threads);
        break;
      case 'project': {
        const project = folder('exam.itemtempo');
        time('review and save', 'review', '--save', project);
        record('Command: open, and write the review', run(['review', project, '--out', folder('review')]));
        break;
      }
      case 'evaluate':
        time('evaluate', 'evaluate', ...threads);
        break;
      case 'predict':
        time('predict every response', 'predict', '--pairs', files.responses);
        break;
      default:
        time(`fit ${MODELS[feature].label}`, 'fit', '--model', feature, '--out', folder(feature), ...threads);
    }
}

function run(args: string[]): Measured {
  const started = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ['--import', `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`, COMMAND, ...args],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'], encoding: 'utf8' },
  );
  if (status !== 0) throw new Error(`itemtempo ${args.join(' ')}\n${output[2]}`);
  return { seconds: (performance.now() - started) / 1000, bytes: 1024 * Number(output[3]) };
}
