import * as Plot from '@observablehq/plot';
import type { Chart, ChartPoint, PictureFormat } from '../../core/common/chart.ts';
import { chunks } from '../../core/common/lists.ts';
import { inPoints } from '../../core/common/numbers.ts';
import { SVG_FONT, SvgPicture, wrapLines } from './svg.ts';

/** Okabe and Ito's colours, which readers with colour blindness tell apart, and two more. */
const COLOURS = [
  '#999999',
  '#0072b2',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#56b4e9',
  '#d55e00',
  '#f0e442',
  '#332288',
  '#882255',
];
const MARGIN = 16;
/** The width of a character of the 12-pixel labels, on the generous side. */
const CHARACTER = 7;
const BAR = 15;
const LONGEST_LABEL = 34;

/** A worker's task. Panels stand two abreast, under one legend. */
export function drawChart({
  chart,
  smallPrint,
  format,
}: {
  chart: Chart;
  smallPrint: string[];
  format: PictureFormat;
}): Uint8Array {
  const picture = new SvgPicture();
  const panels = [...Map.groupBy(chart.points, ({ panel }) => panel)];
  const series = [...new Set(chart.points.map((point) => point.series))];
  // Grey is for the baseline that bars begin with.
  const range = chart.kind === 'bars' && series.length > 1 ? COLOURS : COLOURS.slice(1);
  const abreast = Math.min(2, panels.length);
  const panelWidth = abreast > 1 ? 500 : 700;
  const width = abreast * panelWidth + 2 * MARGIN;

  picture.add('text', { x: MARGIN, y: 26, 'font-size': 15, 'font-weight': 'bold' }, chart.title);
  let [x, y] = [MARGIN, 48];
  for (const [index, name] of series.entries()) {
    const length = 34 + CHARACTER * name.length;
    if (x > MARGIN && x + length > width) [x, y] = [MARGIN, y + 18];
    picture.add('rect', { x, y: y - 10, width: 12, height: 12, fill: range[index % range.length] as string });
    picture.add('text', { x: x + 17, y, 'font-size': 12 }, name);
    x += length;
  }
  y += 14;

  const options = { document: picture.document, width: panelWidth, color: { domain: series, range } };
  for (const line of chunks(panels, abreast)) {
    const top = line.some(([name]) => name) ? y + 18 : y;
    const heights = line.map(([name, points], column) => {
      const plot = (chart.kind === 'bars' ? plotBars : plotLines)(chart, points, options);
      const left = MARGIN + column * panelWidth;
      // Its own style sheet would size it to a web page.
      plot.querySelector('style')?.remove();
      picture.add(plot, { x: left, y: top, 'font-family': SVG_FONT, 'font-size': 12 });
      if (name) picture.add('text', { x: left, y: top - 2, 'font-size': 13, 'font-weight': 'bold' }, name);
      return Number(plot.getAttribute('height'));
    });
    y = top + Math.max(...heights) + 8;
  }
  for (const line of smallPrint.flatMap((text) => wrapLines(text, (width - 2 * MARGIN) / 5.2))) {
    y += 11;
    picture.add('text', { x: MARGIN, y, 'font-size': 9, fill: '#59636e' }, line);
  }
  return picture.finish(width, y + MARGIN, format);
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

/** Bars lie on their side, which leaves room for long names. */
function plotBars(chart: Chart, points: ChartPoint[], options: Plot.PlotOptions): Element {
  const groups = [...new Set(points.map(({ at }) => String(at)))];
  const series = [...new Set(points.map((point) => point.series))];
  const longest = Math.max(...chart.points.map(({ at }) => Math.min(LONGEST_LABEL, String(at).length)));
  const place = { fy: 'at', y: 'series' };
  const ranged = points.filter(({ interval }) => interval);
  return Plot.plot({
    ...options,
    marginLeft: 14 + CHARACTER * longest,
    marginRight: 48,
    marginTop: 6,
    marginBottom: 38,
    height: 44 + groups.length * (BAR * series.length + 14),
    x: { ...scaleOf(chart), grid: true },
    y: { domain: series, axis: null, paddingInner: 0.12, paddingOuter: 0 },
    fy: {
      domain: groups,
      label: null,
      axis: 'left',
      paddingInner: 14 / (BAR * series.length + 14),
      paddingOuter: 0.05,
      tickFormat: (name: string) => (name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name),
    },
    marks: [
      Plot.barX(points, { ...place, x: 'value', fill: 'series' }),
      Plot.ruleY(ranged, { ...place, x1: ({ interval }) => interval[0], x2: ({ interval }) => interval[1] }),
      Plot.text(points, {
        ...place,
        x: ({ value, interval }) => interval?.[1] ?? value,
        dx: 5,
        textAnchor: 'start',
        fontSize: 11,
        text: ({ value }) => (chart.isPercent ? inPoints(value) : value.toFixed(3)),
      }),
    ],
  });
}

function plotLines(chart: Chart, points: ChartPoint[], options: Plot.PlotOptions): Element {
  const last = Math.max(1, ...points.map(({ at }) => Number(at)));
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
      Plot.line(points, { x: 'at', y: 'value', stroke: 'series', curve: 'step-after', strokeWidth: 2 }),
      Plot.dot(points, { x: 'at', y: 'value', fill: 'series', r: 2.5 }),
    ],
  });
}
