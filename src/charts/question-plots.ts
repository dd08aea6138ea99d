import * as Plot from '@observablehq/plot';
import type { Band, QuestionPage, Times } from '../analysis/review/questions/page';
import type { OptionReview, QuestionReview } from '../analysis/review/questions/questions';
import { COLOURS, FRAME } from './palette';

/** As a share of the plot's height. */
const TAG_SPACING = 0.085;
const LONGEST_TAG = 3;
const TIME_TICKS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const ABILITY = { label: 'Ability', tickSpacing: 50, inset: 6 };

const shareAxis = (label: string): Plot.ScaleOptions => ({
  label,
  domain: [0, 1],
  ticks: 4,
  tickFormat: '%',
  grid: true,
});

export function responseCurvePlot({ curve, bands }: QuestionPage): Plot.PlotOptions {
  const place = { x: 'ability', y: 'share' };
  const title = ({ share, count }: Band): string => `${Math.round(100 * share)}% of ${count} right`;
  return {
    ...FRAME,
    x: ABILITY,
    y: shareAxis('Right'),
    marks: [
      Plot.line(curve, { ...place, stroke: COLOURS.muted, strokeDasharray: '5 3' }),
      Plot.ruleX(bands, { x: 'ability', y1: 'low', y2: 'high', stroke: COLOURS.main, strokeWidth: 1.5 }),
      Plot.dot(bands, { ...place, r: 4, fill: COLOURS.main, title, tip: true }),
    ],
  };
}

/** What stands for each listed option in the plot: itself, if all are short, and otherwise a letter. */
export function optionTags(options: OptionReview[]): string[] {
  const short = options.every(({ label }) => label.length <= LONGEST_TAG);
  return options.map(({ label }, place) => (short ? label : String.fromCharCode(65 + place)));
}

export function optionsPlot({ bands }: QuestionPage, { options, suggested }: QuestionReview): Plot.PlotOptions {
  const tags = optionTags(options);
  const lines = options
    .map(({ option, keyed, count }, place) => ({
      count,
      tag: tags[place],
      colour: keyed ? COLOURS.main : option === suggested?.option ? COLOURS.contrast : COLOURS.muted,
      points: bands.map((band) => [band.ability, band.options[option]]),
      height: bands.at(-1)!.options[option],
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => a.height - b.height);
  // Tags of lines that end together move apart.
  lines.forEach((line, below) => (line.height = Math.max(line.height, below && lines[below - 1].height + TAG_SPACING)));
  const edge = 1.08 * bands.at(-1)!.ability - 0.08 * bands[0].ability;
  return {
    ...FRAME,
    marginRight: 28,
    x: ABILITY,
    y: shareAxis('Chose it'),
    marks: [
      // Not Plot's markers, whose ids count up, so that no two reports would be the same.
      lines.map(({ points, colour }) => [
        Plot.line(points, { stroke: colour, strokeWidth: colour === COLOURS.muted ? 1 : 2.5 }),
        Plot.dot(points, { fill: colour, r: colour === COLOURS.muted ? 1.7 : 4 }),
      ]),
      lines.map(({ points, tag, height, colour }) => [
        Plot.line([points.at(-1)!, [edge, height]], { stroke: colour, strokeWidth: 1, strokeDasharray: '1 2' }),
        Plot.text([[edge, height]], { text: () => tag, textAnchor: 'start', dx: 3, fill: colour, fontWeight: 600 }),
      ]),
    ],
  };
}

/** Right answers stand above the line, and wrong ones hang below it. */
export function answerTimesPlot({ edges, outcomes }: Times): Plot.PlotOptions {
  const domain = [edges[0], edges.at(-1)!];
  const round = TIME_TICKS.filter((tick) => tick >= domain[0] && tick <= domain[1]);
  const ticks = round.length > 1 ? round.filter((_, at) => round.length < 8 || at % 2 === 0) : domain;
  return {
    ...FRAME,
    marginRight: 48,
    x: {
      type: 'log',
      label: 'Seconds',
      domain,
      ticks,
      tickFormat: (tick: number) => String(Number(tick.toPrecision(2))),
    },
    y: {
      label: 'Answers',
      grid: true,
      ticks: 5,
      tickFormat: (count: number) => (Number.isInteger(count) ? Math.abs(count).toLocaleString('en') : ''),
    },
    marks: [
      outcomes.map(({ right, counts }) => {
        const fill = right ? COLOURS.main : COLOURS.contrast;
        const place = { x1: (_: number, bin: number) => edges[bin], x2: (_: number, bin: number) => edges[bin + 1] };
        return [
          Plot.rectY(counts, {
            ...place,
            y: (count) => (right ? count : -count),
            fill,
            fillOpacity: 0.8,
            insetLeft: 1,
          }),
          Plot.text([right ? 'Right' : 'Wrong'], {
            frameAnchor: right ? 'top-right' : 'bottom-right',
            textAnchor: 'start',
            dx: 5,
            fill,
            fontWeight: 600,
          }),
        ];
      }),
      Plot.ruleY([0], { stroke: COLOURS.rule }),
    ],
  };
}
