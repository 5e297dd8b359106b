import { parseHTML } from 'linkedom';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { asLatexTable } from '../../../src/core/common/table.ts';
import { drawChart } from '../../../src/engine/images/chart.ts';

const provenance = ['Models: qwen (weights /weights/ü)', 'Seed: 42'];
const bar = (at, more = {}) => ({ panel: '', at, series: 'Model alone', value: 0.5, interval: [0.1, 0.9], ...more });
const chartOf = (points, more = {}) => ({
  kind: 'bars',
  title: 'Accuracy',
  caption: '4 problems.',
  measure: 'Accuracy',
  isPercent: true,
  series: points.map(({ series }) => series),
  points,
  ...more,
});
const drawn = (chart, more = {}) =>
  parseHTML(Buffer.from(drawChart({ chart, provenance, format: 'svg', ...more })).toString()).document;
const printed = (document) => [...document.querySelectorAll('text')].map(({ textContent }) => textContent);

test('how a chart was made is in its metadata, and is printed only on request', async () => {
  const chart = chartOf([bar('qwen')]);
  expect(drawn(chart).querySelector('desc').textContent).toBe(provenance.join('\n'));
  expect(printed(drawn(chart))).not.toContain('Seed: 42');
  expect(printed(drawn(chart, { printsProvenance: true }))).toContain('Seed: 42');
  const { comments } = await sharp(drawChart({ chart, provenance, format: 'png' })).metadata();
  expect(comments).toContainEqual({ keyword: 'Description', text: provenance.join('\n') });
});

test('a long label is kept whole', () => {
  const names = ['8B', '32B'].map((size) => `a-lab/Qwen3-VL-Instruct-finetuned-on-geometry-${size}`);
  expect(printed(drawn(chartOf(names.map((name) => bar(name)))))).toEqual(expect.arrayContaining(names));
});

test("a value stands at its bar's end", () => {
  const document = drawn(chartOf([bar('qwen')]));
  const rect = document.querySelector('[aria-label="bar"] rect');
  const value = [...document.querySelectorAll('text')].find(({ textContent }) => textContent === '50.0');
  const end = Number(rect.getAttribute('x')) + Number(rect.getAttribute('width'));
  expect(Number(/translate\(([\d.]+)/.exec(value.getAttribute('transform'))[1])).toBeCloseTo(end);
});

test('with more series than colours, each bar is named', () => {
  const points = Array.from({ length: 12 }, (_, index) => bar('qwen', { series: `policy ${index}` }));
  expect(printed(drawn(chartOf(points)))).toContain('qwen, policy 11');
});

test('an incomplete chart says so, and marks its values', () => {
  const chart = chartOf([bar('qwen', { isIncomplete: true })], { warning: 'Incomplete.' });
  expect(printed(drawn(chart))).toEqual(expect.arrayContaining(['Incomplete.', '50.0*']));
});

test.each(['\u0000', '\u0007', '\u001b', '\uffff', '\ud800', '<&"', ']]>'])(
  'a name with %j breaks no picture',
  async (sign) => {
    const name = `Tri${sign}angle`;
    for (const chart of [
      chartOf([bar(name, { panel: name, series: name })], { caption: name }),
      chartOf([bar(1, { series: name })], { kind: 'lines' }),
    ])
      for (const format of ['svg', 'png']) {
        const { width } = await sharp(drawChart({ chart, provenance: [name], format })).metadata();
        expect(width).toBeGreaterThan(700);
      }
  },
);

test('a control character does not reach a LaTeX table', () => {
  expect(asLatexTable({ caption: 'Shapes', heads: ['', 'Tri\u0007angle'], rows: [] })).toContain('Tri angle');
});
