import { expect, test } from 'vitest';
import { readNewQuestions } from '../../src/import/new-questions';
import { fileOf } from '../support/files';
import { readText } from '../support/read';

const HEADER = 'item,text,n,p_correct,mean_seconds\n';
const read = (contents) => readText({ 'bank.csv': contents });
const figures = (contents) => read(contents).bank.statistics.map((given) => given && Object.values(given));

test('either figure may be missing, and a row with neither is a new question', () => {
  expect(figures(`${HEADER}a,A,40,0.5,12\nb,B,"1,200",85%,\nc,C,7.0,NA,3.5\nd,D,,,\ne,E,0,,`)).toEqual([
    [40, 0.5, 12],
    [1200, 0.85, NaN],
    [7, NaN, 3.5],
    null,
    null,
  ]);
});

test('a continental file is read', () => {
  expect(figures('Item;Text;N;P correct;Mean seconds\na;A;1.250;62,5 %;4,25')).toEqual([[1250, 0.625, 4.25]]);
});

test('what is assumed or left out is noted', () => {
  const contents = `${HEADER}a,A,,0.5,0\nb,B,0,0,\na,A,9,1,2`;
  expect(figures(contents)).toEqual([[100, 0.5, NaN], null]);
  expect(read(contents).notes).toEqual([
    'Mean times of zero or less, left out, in bank.csv: 1 (a)',
    'Figures without "n", taken as from 100 answers, in bank.csv: 1 (a)',
    'Figures from no answers, left out, in bank.csv: 1 (b)',
    'Repeated items in bank.csv, of which the first row is kept: 1 (a)',
  ]);
});

test('a column "n" means nothing without figures', () => {
  expect(figures('item,text,n\na,A,first')).toEqual([null]);
});

test.each([
  ['40,85,3', 'row 2: "p_correct" is "85", but must be a share such as 0.85, or a percentage such as 85%'],
  ['40,120%,3', '"p_correct" is "120%"'],
  ['4.5,1,3', '"n" is "4.5", but must be a whole number'],
  ['-4,1,3', '"n" is "-4"'],
  ['40.000,1,3', 'may or may not be thousands'],
  ['40,1,long', '"mean_seconds" is "long", but must be a time'],
  ['40,1,"1,234"', '"mean_seconds" is "1,234", and its comma may mark decimals or thousands'],
])('the figures %s are refused with their cause', (cells, message) => {
  expect(() => read(`${HEADER}a,A,${cells}`)).toThrow(message);
});

test('new questions are lines of text, or a table', async () => {
  const texts = async (name, contents) =>
    (await readNewQuestions(fileOf(name, contents))).items.map(({ id, text }) => [id, text]);
  expect(await texts('new.txt', '"Tom", he said; why?\r\n\r\n text \n')).toEqual([
    ['new-1', '"Tom", he said; why?'],
    ['new-2', 'text'],
  ]);
  expect(await texts('pasted', 'item\ttext\nQ1\tWhy, then?')).toEqual([['Q1', 'Why, then?']]);
  expect(await texts('new.csv', 'id,question\n1,Why?')).toEqual([['1', 'Why?']]);
  await expect(texts('new.csv', 'code,blurb\n1,Why?')).rejects.toThrow('there is no column named "item" or "text"');
  await expect(texts('new.txt', ' \n')).rejects.toThrow('new.txt holds no question');
  await expect(texts('new.txt', `a\n${'x'.repeat(20_001)}`)).rejects.toThrow('new.txt, line 2: the text is longer');
});
