import * as Plot from '@observablehq/plot';
import { type Chart, type ChartPoint, MOST_SERIES, type PictureFormat } from '../../core/common/chart.ts';
import { chunks } from '../../core/common/lists.ts';
import { inPoints } from '../../core/common/numbers.ts';
import { SVG_FONT, SvgPicture, textWidth, wrapLines } from './svg.ts';

const GREY = '#999999';
/** Okabe and Ito's colours, which readers with colour blindness tell apart, and two more. */
const COLOURS = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#f0e442', '#332288', '#882255'];
/** Lines differ in these too, so that they can be told apart in black and white, and where they overlap. */
const DASHES = ['none', '7 4', '2 3', '10 3 2 3'];
const MARGIN = 16;
/** The width of a character as a share of the font's size, on the generous side. */
const CHARACTER = 0.56;
const FONT = 12;
const LINE = 14;
const BAR = 20;
const GROUP_GAP = 12;
/** A longer label of a group of bars goes on in further lines. */
const LABEL_COLUMNS = 26;
const FADED = 0.45;

const STYLES = {
  title: { 'font-size': 15, 'font-weight': 'bold' },
  warning: { 'font-size': FONT, 'font-weight': 'bold', fill: '#b3261e' },
  panel: { 'font-size': 13, 'font-weight': 'bold' },
  legend: { 'font-size': FONT },
  caption: { 'font-size': 11, fill: '#424a53' },
  provenance: { 'font-size': 9, fill: '#59636e' },
};

interface ChartRequest {
  chart: Chart;
  /** How it was made. It is always in the file's metadata. */
  provenance: string[];
  printsProvenance?: boolean;
  format: PictureFormat;
}

/** A worker's task. Panels stand two abreast, under one legend. */
export function drawChart({ chart: whole, provenance, printsProvenance, format }: ChartRequest): Uint8Array {
  const chart = withLegibleSeries(whole);
  const picture = new SvgPicture({ title: chart.title, description: provenance });
  const panels = [...Map.groupBy(chart.points, ({ panel }) => panel)];
  const abreast = Math.min(2, panels.length);
  const panelWidth = abreast > 1 ? 520 : 700;
  const width = abreast * panelWidth;
  // Grey is for the baseline that bars begin with.
  const range = chart.kind === 'bars' && chart.series.length > 1 ? [GREY, ...COLOURS] : COLOURS;

  let y = write(picture, chart.title, 'title', { x: MARGIN, y: MARGIN - 4, width });
  y = write(picture, chart.warning ?? '', 'warning', { x: MARGIN, y, width });
  y = drawLegend(picture, chart, range, y + 6, width) + 8;
  const options = { document: picture.document, width: panelWidth, color: { domain: chart.series, range } };
  for (const line of chunks(panels, abreast)) {
    const leftOf = (column: number): number => MARGIN + column * panelWidth;
    const top = Math.max(
      ...line.map(([name], column) => write(picture, name, 'panel', { x: leftOf(column), y, width: panelWidth - 20 })),
    );
    const heights = line.map(([, points], column) => {
      const plot = (chart.kind === 'bars' ? plotBars : plotLines)(chart, points, options);
      // The plot's own style sheet is removed, since it would size the plot to a web page.
      plot.querySelector('style')?.remove();
      picture.add(plot, { x: leftOf(column), y: top + 2, 'font-family': SVG_FONT, 'font-size': FONT });
      return Number(plot.getAttribute('height'));
    });
    y = top + Math.max(...heights) + 8;
  }
  const marks = [
    chart.points.some(({ guessed }) => guessed) && 'The pale end of a bar is the part from guesses.',
    chart.points.some(({ isIncomplete }) => isIncomplete) && 'A value with * is of an incomplete run.',
  ];
  y = write(picture, [chart.caption, ...marks].filter(Boolean).join(' '), 'caption', { x: MARGIN, y, width });
  if (printsProvenance) y += 6;
  for (const text of printsProvenance ? provenance : [])
    y = write(picture, text, 'provenance', { x: MARGIN, y, width });
  return picture.finish(width + 2 * MARGIN, y + MARGIN, format);
}

/** Leaves out the series that have no point. With too many for the colours, each bar is named on the axis instead. */
function withLegibleSeries(chart: Chart): Chart {
  const series = [...new Set(chart.series)].filter((name) => chart.points.some((point) => point.series === name));
  if (chart.kind === 'lines' || series.length <= MOST_SERIES) return { ...chart, series };
  const points = chart.points.map((point) => ({ ...point, at: `${point.at}, ${point.series}`, series: chart.measure }));
  return { ...chart, series: [chart.measure], points };
}

/** Writes below `y`, in as many lines as it takes. Returns where they end. */
function write(
  picture: SvgPicture,
  text: string,
  style: keyof typeof STYLES,
  { x, y, width }: { x: number; y: number; width: number },
): number {
  const size = STYLES[style]['font-size'];
  const lines = wrapLines(text, width / (CHARACTER * size));
  for (const [index, line] of lines.entries())
    picture.add('text', { x, y: y + size + index * (size + 3), ...STYLES[style] }, line);
  return y + lines.length * (size + 3);
}

/** Returns the legend's bottom. None is drawn for a single series that has the axis's name. */
function drawLegend(picture: SvgPicture, chart: Chart, colours: string[], top: number, width: number): number {
  if (chart.series.join() === chart.measure) return top;
  const key = chart.kind === 'bars' ? 12 : 28;
  let [x, y, bottom] = [MARGIN, top, top];
  for (const [index, name] of chart.series.entries()) {
    const length = key + 20 + CHARACTER * FONT * textWidth(name);
    if (x > MARGIN && x + length > width) [x, y] = [MARGIN, bottom + 3];
    const colour = colours[index % colours.length] as string;
    if (chart.kind === 'bars') picture.add('rect', { x, y: y + 2, width: key, height: 12, fill: colour });
    else {
      const stroke = { stroke: colour, 'stroke-width': 2, 'stroke-dasharray': dashesOf(index) };
      picture.add('line', { x1: x, x2: x + key, y1: y + 8, y2: y + 8, ...stroke });
    }
    bottom = Math.max(bottom, write(picture, name, 'legend', { x: x + key + 5, y, width: width - key }));
    x += length;
  }
  return bottom;
}

function dashesOf(series: number): string {
  return DASHES[series % DASHES.length] as string;
}

function scaleOf({ measure, isPercent }: Chart): Plot.ScaleOptions {
  return {
    domain: [0, 1],
    ticks: 5,
    label: isPercent ? `${measure} (%)` : measure,
    labelAnchor: 'center',
    labelArrow: false,
    tickFormat: (value: number) => (isPercent ? String(Math.round(100 * value)) : value.toFixed(1)),
  };
}

/** Bars lie on their side, which leaves room for long names. A whisker runs low in its bar, so that the value fits above it. */
function plotBars(chart: Chart, points: ChartPoint[], options: Plot.PlotOptions): Element {
  const groups = [...new Set(points.map(({ at }) => String(at)))];
  const linesOf = (at: ChartPoint['at']): string[] => wrapLines(String(at), LABEL_COLUMNS);
  const labels = chart.points.map(({ at }) => linesOf(at));
  const bars = BAR * chart.series.length;
  const step = Math.max(bars, LINE * Math.max(...labels.map(({ length }) => length))) + GROUP_GAP;
  const place = { fy: 'at', y: 'series' };
  const ranged = points.filter(({ interval }) => interval);
  const certain = ({ value, guessed = 0 }: ChartPoint): number => value - guessed;
  const whisker = { ...place, dy: BAR / 2 - 5 };
  return Plot.plot({
    ...options,
    marginLeft: 16 + CHARACTER * FONT * Math.max(...labels.flat().map(textWidth)),
    marginRight: 52,
    marginTop: 2,
    marginBottom: 38,
    height: 40 + groups.length * step,
    x: { ...scaleOf(chart), grid: true },
    y: { domain: chart.series, axis: null, paddingInner: 0.1, paddingOuter: 0 },
    fy: {
      domain: groups,
      label: null,
      axis: 'left',
      paddingInner: 1 - bars / step,
      paddingOuter: (1 - bars / step) / 2,
      tickFormat: (name: string) => linesOf(name).join('\n'),
    },
    marks: [
      Plot.barX(points, { ...place, x1: 0, x2: 'value', fill: 'series', fillOpacity: FADED }),
      Plot.barX(points, { ...place, x1: 0, x2: certain, fill: 'series' }),
      Plot.ruleY(ranged, { ...whisker, x1: ({ interval }) => interval[0], x2: ({ interval }) => interval[1] }),
      ...[0, 1].map((end) =>
        Plot.tickX(ranged, { ...whisker, x: ({ interval }) => interval[end], inset: BAR / 2 - 3.5 }),
      ),
      Plot.text(points, {
        ...place,
        x: 'value',
        dx: 4,
        dy: ranged.length > 0 ? -3 : 0,
        textAnchor: 'start',
        fontSize: 11,
        text: ({ value, isIncomplete }) =>
          `${chart.isPercent ? inPoints(value) : value.toFixed(3)}${isIncomplete ? '*' : ''}`,
      }),
    ],
  });
}

function plotLines(chart: Chart, points: ChartPoint[], options: Plot.PlotOptions): Element {
  const last = Math.max(1, ...points.map(({ at }) => Number(at)));
  const place = { x: 'at', y: 'value' };
  return Plot.plot({
    ...options,
    height: 320,
    marginLeft: 52,
    marginBottom: 38,
    marginTop: 10,
    x: {
      domain: [0, last],
      label: chart.along,
      labelAnchor: 'center',
      labelArrow: false,
      tickFormat: 'd',
      ticks: Math.min(last, 20),
      inset: 8,
    },
    y: { ...scaleOf(chart), grid: true },
    marks: [
      ...chart.series.map((name, index) =>
        Plot.line(
          points.filter(({ series }) => series === name),
          { ...place, stroke: 'series', curve: 'step-after', strokeWidth: 2, strokeDasharray: dashesOf(index) },
        ),
      ),
      Plot.dot(points, { ...place, fill: 'series', r: 2.5 }),
    ],
  });
}
