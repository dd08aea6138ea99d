// The columns of Canvas's student analysis, from Classic Quizzes or New Quizzes.
import type { Choices } from '../../choices';
import type { Sheet } from '../../sheet';
import { parseNumber } from '../../values';
import { Report } from '../report';

export interface CanvasQuestion {
  id: string;
  text: string;
  /** Headed by the question. */
  response: number;
  mark: number;
  /** −1 in Classic Quizzes. */
  status: number;
  /** NaN where they are not given, as in New Quizzes. */
  points: number;
}

export interface CanvasReport extends Record<
  'attempt' | 'total' | 'countedRight' | 'pointsPossible' | 'unanswered',
  number
> {
  report: Report;
  isClassic: boolean;
  questions: CanvasQuestion[];
  /** The columns before the questions, which are about the attempt. */
  leading: number;
  /** The ways to name a student, best first and their name last. */
  identities: number[][];
}

export function findCanvasReport(sheet: Sheet, choices: Choices): CanvasReport | null {
  return Report.find(sheet, choices, (report) => {
    const isClassic = !report.keys.includes('earnedpoints');
    const questions = isClassic ? classicQuestions(report) : newQuestions(report);
    if (questions.length === 0) return null;
    const leading = questions[0].response - (isClassic ? 0 : 2);
    const end = questions.at(-1)!.mark + 1;
    const before = (key: string): number => report.keys.slice(0, leading).indexOf(key);
    const after = (key: string): number => report.keys.indexOf(key, end);
    // Classic headings are translated, but their places are fixed: the attempt comes last, and three totals close a row.
    const closed = report.header.findLastIndex(Boolean) === end + 2;
    const scored = questions.some(({ points }) => points);
    const named = ['id', 'sisid', 'sectionid'].some((key) => before(key) >= 0);
    if (isClassic && after('ncorrect') < 0 && !(scored && named && (closed || before('submitted') >= 0))) return null;
    const numbered = closed && report.firstRows().every((row) => /^\d\d?$/.test(row.cell(leading - 1)));
    return {
      ...{ report, isClassic, questions, leading },
      identities: ['sisid', 'id', 'name'].map((key) => [before(key)]),
      attempt: before('attempt') < 0 && numbered ? leading - 1 : before('attempt'),
      total: isClassic ? (closed ? end + 2 : after('score')) : after('overallscore'),
      countedRight: isClassic && closed ? end : -1,
      pointsPossible: after('pointspossible'),
      unanswered: after('noresponse'),
    };
  });
}

/** "1234: text" heads the answers, and the question's points head the marks. */
function classicQuestions({ header, keys }: Report): CanvasQuestion[] {
  const isCertain = keys.includes('ncorrect');
  return header.flatMap((heading, response) => {
    const [, id, text = heading] = /^(\d+):(?!\d)\s*(.*)$/s.exec(heading) ?? [];
    const points = id || isCertain ? (parseNumber(header[response + 1] ?? '') ?? NaN) : NaN;
    // A heading that the teacher has rewritten is still followed by its points.
    if (!id && Number.isNaN(points)) return [];
    return { id: id ?? `column ${response + 1}`, text, response, mark: response + 1, status: -1, points };
  });
}

/** Five columns each: ItemID, ItemType, the text, EarnedPoints and Status. */
function newQuestions(report: Report): CanvasQuestion[] {
  const { keys, header } = report;
  const starts = [...keys.keys()].filter((at) => /^itemid\d*$/.test(keys[at]) && /^earnedpoints/.test(keys[at + 3]));
  const rows = starts.length > 0 ? report.firstRows() : [];
  return starts.map((start, place) => ({
    id: rows.find((row) => row.cell(start))?.cell(start) ?? `Q${place + 1}`,
    text: header[start + 2],
    response: start + 2,
    mark: start + 3,
    points: NaN,
    status: /^status/.test(keys[start + 4]) ? start + 4 : -1,
  }));
}
