// npm run bench:page -- FILE... [--encoder FOLDER] [--model LABEL] [--review]: takes the files through the built page, and times each step.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL, MODEL_NAMES, MODELS } from '../src/models/catalogue';
import { Table } from './scale/table';
import { Journey } from './scale/through-page';
import { TimedPage } from './scale/timed-page';

const { values, positionals } = parseArgs({
  options: { encoder: { type: 'string' }, model: { type: 'string' }, review: { type: 'boolean' } },
  allowPositionals: true,
});
const { encoder, review, model: label = MODELS[DEFAULT_MODEL].label } = values;
const model = MODEL_NAMES.find((name) => MODELS[name].label === label);
if (!model) throw new Error(`--model takes ${MODEL_NAMES.map((name) => MODELS[name].label).join(', ')}.`);
process.chdir(process.env.INIT_CWD ?? '.');

const [table, exam] = [new Table(), basename(positionals[0])];
await TimedPage.visit(async (timed) => {
  const journey = new Journey(timed, table.recorder(exam));
  await journey.read(positionals);
  if (review) return journey.review().then(() => journey.assemble());
  await journey.train(model, async () => {
    if (!encoder) return;
    await timed.page.locator('input[webkitdirectory]').setInputFiles(encoder);
    await timed.page.getByRole('radio', { name: basename(encoder), checked: true }).waitFor({ timeout: 5000 });
  });
});
table.print([exam]);
