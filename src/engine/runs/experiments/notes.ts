import { only } from '../../../core/common/lists.ts';
import { count } from '../../../core/common/numbers.ts';
import { describeMeasure, nameOfMeasure } from '../../../core/runs/evaluation/scoring.ts';
import { methodOf } from '../kinds.ts';
import { labelOf, type ScoredCell, scoreOfCell } from './cells.ts';

// What a table or a chart must say of itself, since it goes into a paper without the others.

/** Such as `180 to 200 problems`, or `20 originals and 200 variants`. */
export function problemsIn(cells: ScoredCell[]): string {
  const groups = Map.groupBy(cells, ({ side }) => (side ? (side === 'variants' ? 'variant' : 'original') : 'problem'));
  const amounts = [...groups].map(([noun, own]) => {
    const sizes = [...new Set(own.map((cell) => scoreOfCell(cell).problems))].sort((a, b) => a - b);
    return `${sizes.length > 1 ? `${sizes[0]} to ` : ''}${count(sizes.at(-1) ?? 0, noun)}`;
  });
  return amounts.join(' and ') || count(0, 'problem');
}

/** Empty without variants. */
export function unitNote(cells: ScoredCell[]): string {
  if (cells.some(({ side }) => side)) return 'Each original counts once, with the mean of its variants.';
  const hasVariants = cells.some(({ rows }) => rows.some((own) => own.some(({ key, unit }) => key !== unit)));
  return hasVariants ? 'Intervals count the variants of one problem as one unit.' : '';
}

/** Empty where each problem has one answer, which the usual rule grades. */
export function measureNote(cells: ScoredCell[]): string {
  const methods = cells.flatMap(({ runs }) => runs.map(methodOf));
  const rule = methods.every((method) => method.rule === 'autogps') && "Values are graded by AutoGPS's 10% rule.";
  return [...new Set(methods.map(describeMeasure)), rule].filter(Boolean).join(' ');
}

/** Says which cells were given annotated diagram literals, and which predicted ones. */
export function givenNote(cells: ScoredCell[]): string {
  const groups = [...Map.groupBy(cells, ({ given }) => given)];
  const shared = only(groups);
  if (shared) return shared[0] ? `Given: ${shared[0]}.` : '';
  const sentences = groups.flatMap(([given, own]) => {
    // Whole columns or rows are named as such, and other cells one by one.
    const whole = (['column', 'row'] as const).find((field) =>
      cells.every((cell) => own.includes(cell) || own.every((each) => each[field] !== cell[field])),
    );
    const names = new Set(own.map((cell) => (whole ? cell[whole] : labelOf(cell, cells))));
    return given ? `${[...names].map((name) => `“${name}”`).join(' and ')}: ${given}.` : [];
  });
  return sentences.join(' ');
}

/** Such as `qwen, Choice`: what all the cells share, and so no row or panel of a breakdown names. */
export function sharedLabel(cells: ScoredCell[]): string {
  const sharedBy = (nameOf: (cell: ScoredCell) => string): string[] => {
    const name = only([...new Set(cells.map(nameOf))]);
    return name ? [name] : [];
  };
  return [...sharedBy(({ row }) => row), ...sharedBy(({ panel }) => panel)].join(', ');
}

/** Shorter than a table's note, since a paper gives the chart a caption of its own too. */
export function chartCaption(cells: ScoredCell[], lead = ''): string {
  const methods = cells.flatMap(({ runs }) => runs.map(methodOf));
  const rule = methods.every((method) => method.rule === 'autogps') && "AutoGPS's 10% rule";
  const facts = [lead, problemsIn(cells), ...new Set(methods.map(nameOfMeasure)), rule].filter(Boolean);
  return `${facts.join('; ')}. ${givenNote(cells)}`.trim();
}
