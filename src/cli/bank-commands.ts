import type { Bank } from '../dataset/bank';
import { InputError } from '../dataset/input-error';
import { readNewQuestions } from '../import/new-questions';
import { describeNote } from '../import/notes';
import { checkBank, forecast } from '../jobs/forecast';
import { inquire } from '../models/questions/inquiry';
import type { Forecast } from '../models/questions/results';
import { checkJson, describeCheck, forecastCsv } from '../report/forecast';
import type { JobArguments } from './arguments';
import { openFile } from './input-files';
import { readItemText } from './item-text';
import { say, showProgress } from './terminal';

const onProgress = (done: number): void => showProgress('Checking', done);

/** `forecast`, and any command that is given item statistics without responses. */
export async function runOnBank(bank: Bank, args: JobArguments): Promise<string> {
  const { command, files, settings } = args;
  const [file] = files.keys();
  if (command !== 'forecast' && command !== 'evaluate')
    throw new InputError(
      `${file} is a bank of item statistics, and ${command} needs responses. A bank serves forecast, evaluate and assemble.`,
    );
  if (args.models) say('--model does not apply to forecasts from text, and is not used.');
  if (command === 'evaluate') {
    checkText(bank, command);
    const check = checkBank(bank, await readItemText(bank.items, args), settings.seed, onProgress);
    describeCheck(check).forEach(say);
    return checkJson(check);
  }
  const result = await forecastNew(bank, args);
  return result.questions.length > 0 ? forecastCsv(result) : '';
}

/** Of the questions in `--new`, or without it of the bank's own that few or none have answered. */
export async function forecastNew(bank: Bank, args: JobArguments): Promise<Forecast> {
  checkText(bank, 'forecast');
  const fresh = args.newQuestions ? await readNewQuestions(await openFile(args.newQuestions), args.choices) : null;
  const inquiry = inquire(bank, fresh);
  [...(fresh?.notes ?? []).map(describeNote), ...inquiry.notes].forEach(say);
  const result = forecast(inquiry, await readItemText(inquiry.bank.items, args), args.settings.seed, onProgress);
  describeCheck(result.check).forEach(say);
  return result;
}

function checkText(bank: Bank, command: string): void {
  if (!bank.items.some((item) => item.text))
    throw new InputError(
      `${command} learns from the known questions' text, and there is none.${bank.dataset ? ' Give it with --items FILE.' : ''}`,
    );
}
