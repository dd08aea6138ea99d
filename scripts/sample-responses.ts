import Papa from 'papaparse';
import { bareItem } from '../src/dataset/dataset';
import { randomItems, simulateResponses } from '../src/dataset/simulate';
import { responsesCsv } from '../src/report/csv';

const STUDENTS = 240;
const SEED = 2027;

/** Simulated responses to the sample's questions: harder with a question's `level` (1–5), slower with that and its length. */
export function sampleResponses(itemsFile: Uint8Array): string {
  const { data } = Papa.parse<Record<string, string>>(new TextDecoder().decode(itemsFile), {
    header: true,
    skipEmptyLines: true,
  });
  const questions = data.map(({ item, text, level }) => ({ id: item, text, level: Number(level) }));
  const truths = randomItems(questions.length, SEED).map((noise, index) => {
    const { level, text } = questions[index];
    return {
      discrimination: noise.discrimination,
      difficulty: 0.7 * (level - 3.5) + 0.35 * noise.difficulty,
      timeIntensity: 0.9 + 0.18 * level + 0.35 * Math.log(text.length) + 0.3 * noise.timeIntensity,
    };
  });
  const { responses } = simulateResponses(truths, STUDENTS, SEED);
  return responsesCsv({
    persons: Array.from({ length: STUDENTS }, (_, index) => `sim${String(index + 1).padStart(3, '0')}`),
    items: questions.map(({ id }) => bareItem(id)),
    responses: { ...responses, seconds: responses.seconds.map(Math.round) },
    folds: null,
  });
}
