import type { Problem } from '../../core/problem/problem.ts';
import type { Variant } from '../../core/problem/variant.ts';
import { safeName } from '../datasets/export/names.ts';
import { exchangeReader } from '../datasets/formats/exchange/read.ts';
import { exchangeRecord, readExchangeRecord } from '../datasets/formats/exchange/record.ts';
import { asJsonText, parseRecord } from '../datasets/formats/json.ts';
import { insertProblem } from '../datasets/import/rows.ts';
import type { DrawnVariant } from '../images/variants.ts';
import { storeDrawing } from '../problems/drawings.ts';
import { pictureOf, type StoredProblem } from '../problems/problems.ts';
import { sourceFormat } from '../problems/source-records.ts';
import type { Workspace } from '../store/workspace.ts';
import type { VaryConfig } from './config.ts';
import { creditOfFormat } from './credit.ts';

/** A variant's source is its line in the exchange format, so whoever imports an export has the very same problem. */
export const VARIANTS_FORMAT = exchangeReader.format;

/** Adds one problem's variants at the end of a data set. Call it in a transaction. */
export function storeVariants(
  workspace: Workspace,
  dataset: number,
  original: StoredProblem,
  variants: DrawnVariant[],
  config: VaryConfig,
): void {
  const { key, id: of, split, shapes } = original;
  const origin: Variant['origin'] = {
    dataset: config.originals,
    split,
    pixels: pictureOf(workspace, key)?.pixelHash,
    credit: config.credit || creditOfFormat(sourceFormat(workspace, key) ?? ''),
  };
  for (const [index, { text, key: answerKey, formalization, changes, image, texts, printed }] of variants.entries()) {
    const id = `${of}-v${index + 1}`;
    // The source's category and level are those of the old goal.
    const ofGoal = changes.includes('goal') ? { goals: [] } : { goals: original.goals, level: original.level };
    const problem: Problem = { id, split, text, ...answerKey, shapes, ...ofGoal, variant: { of, changes, origin } };
    const line = asJsonText(exchangeRecord(problem, formalization, `images/${safeName(split)}/${safeName(id)}.png`));
    const read = readExchangeRecord(parseRecord(line));
    const prepared = { ...read, file: id, record: { json: { record: line }, files: {} }, image, flags: [] };
    const stored = insertProblem(workspace, dataset, prepared, {
      format: VARIANTS_FORMAT,
      originName: `variants of ${config.originals}`,
    });
    storeDrawing(workspace, stored, key, { texts, printed });
  }
}
