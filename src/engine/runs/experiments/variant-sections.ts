import { uniqueBy } from '../../../core/common/lists.ts';
import { count, describeGain, inPoints } from '../../../core/common/numbers.ts';
import { describeChanges, VARIANT_CHANGES, type VariantChange } from '../../../core/problem/variant.ts';
import { SIDES, type Side } from '../../../core/runs/experiments.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { variantsIn } from '../../problems/variants.ts';
import type { Workspace } from '../../store/workspace.ts';
import { lineOf } from '../evaluation/grid.ts';
import type { Run } from '../results.ts';
import { type CellScore, gainOver, type Scored, type ScoredCell, scoreOfCell } from './cells.ts';
import { measureNote } from './notes.ts';
import type { Section } from './sections.ts';

// The tables of an experiment that sets variants against their originals.

/** One answerer in one mode. */
interface Line extends Partial<Record<Side, ScoredCell>> {
  label: string;
  variants: ScoredCell;
}

export function variantSections(workspace: Workspace, cells: ScoredCell[]): Section[] {
  const lines = [...Map.groupBy(cells, lineOf).values()].flatMap((own): Line[] => {
    const [originals, redrawn, variants] = Object.keys(SIDES).map((name) => own.find(({ side }) => side === name));
    return variants ? [{ label: `${variants.row}, ${variants.panel}`, originals, redrawn, variants }] : [];
  });
  const [first] = lines;
  if (!first) return [];
  const dataset = requireDataset(workspace, (first.variants.runs[0] as Run).config.dataset);
  const variants = variantsIn(workspace, dataset.key);
  const byChange = changeSection(lines, ({ key }) => variants.get(key)?.changes ?? []);
  return [dropSection(lines, cells), ...(byChange.table.rows.length > 0 ? [byChange] : [])];
}

function dropSection(lines: Line[], cells: ScoredCell[]): Section {
  const sizeOf = (cell: ScoredCell): number => (cell.runs[0] as Run).total;
  const undrawn = Math.max(
    ...lines.map(({ originals, redrawn }) => (originals && redrawn ? sizeOf(originals) - sizeOf(redrawn) : 0)),
  );
  const note = [
    'In points and in %, with 95% intervals. An original with its variants is one unit.',
    'A drop is on the originals that both sides have, and is negative where the score rose.',
    '“By redrawing” is what the new style of picture costs alone. What is lost beyond that may have been memory.',
    undrawn > 0 && `“Only redrawn” lacks ${count(undrawn, 'original')} that could not be drawn anew.`,
    measureNote(cells),
  ];
  return {
    name: 'variants',
    table: {
      caption: 'Drop from originals to variants',
      note: note.filter(Boolean).join(' '),
      heads: ['', 'Drop', 'By redrawing', 'Beyond redrawing', 'Right in every variant'],
      rows: lines.map(({ label, originals, redrawn, variants }) => [
        label,
        dropBetween(originals, variants),
        dropBetween(originals, redrawn),
        dropBetween(redrawn, variants),
        withInterval(scoreOfCell(atWorst(variants))),
      ]),
    },
  };
}

/** A row for each set of changes that some variants have. */
function changeSection(lines: Line[], changesOf: (row: Scored) => VariantChange[]): Section {
  const nameOf = (row: Scored): string => describeChanges(changesOf(row));
  const order = (row: Scored): string =>
    `${changesOf(row).length} ${changesOf(row).map((each) => VARIANT_CHANGES.indexOf(each))}`;
  const rows = lines.flatMap(({ label, originals, variants }) => {
    const examples = uniqueBy(variants.rows.flat(), order)
      .filter(nameOf)
      .sort((a, b) => order(a).localeCompare(order(b)));
    return examples.map((example) => {
      const counts = (row: Scored): boolean => order(row) === order(example);
      const score = scoreOfCell(variants, counts);
      return [
        `${label}: ${nameOf(example)}`,
        score.problems,
        withInterval(score),
        dropBetween(originals, variants, counts),
      ];
    });
  });
  return {
    name: 'changes',
    table: {
      caption: 'By kind of change',
      note: 'A row has the variants with just these changes, and its drop is from their own originals.',
      heads: ['', 'Variants', 'Accuracy', 'Drop'],
      rows,
    },
  };
}

/** In each repeat, an original keeps only the result of its worst variant. */
function atWorst(cell: ScoredCell): ScoredCell {
  const worstOf = (own: Scored[]): Scored => ({
    ...(own[0] as Scored),
    // Guesses are independent of each other, so their chances multiply.
    score: own.reduce((chance, { score }) => chance * score, 1),
  });
  return { ...cell, rows: cell.rows.map((rows) => [...Map.groupBy(rows, ({ unit }) => unit).values()].map(worstOf)) };
}

function dropBetween(
  from: ScoredCell | undefined,
  to: ScoredCell | undefined,
  counts?: (row: Scored) => boolean,
): string {
  const found = from && to && gainOver(from, to, counts);
  if (!found) return '–';
  const [low, high] = found.interval;
  return describeGain({ gain: -found.gain, interval: [-high, -low] }).replaceAll('+', '');
}

function withInterval({ accuracy, interval }: CellScore): string {
  return accuracy === null ? '–' : `${inPoints(accuracy)} [${interval.map(inPoints).join(', ')}]`;
}
