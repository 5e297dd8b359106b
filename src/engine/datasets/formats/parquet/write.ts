import { isDeepStrictEqual } from 'node:util';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { literalTexts } from '../../../../core/problem/formalization.ts';
import { safeName } from '../../export/names.ts';
import type { GrowingFile } from '../../export/output.ts';
import { exchangeRecord } from '../exchange/record.ts';
import { asJsonText, parseObject } from '../json.ts';
import { asUprightPng, type ExportJob, type OutgoingProblem, type SplitFile, type Writer } from '../writer.ts';
import { answerText, COLUMN_NAMES, IMAGE_PLACEHOLDER, layoutOf, type ParquetRow } from './columns.ts';
import { keptOf } from './row.ts';

/** Readers hold a whole row group in memory. */
const GROUP_ROWS = 100;
const GROUP_BYTES = 32 * 2 ** 20;

export function parquetWriter({ output, context, hasProofs }: ExportJob): Writer<ParquetRow> {
  const names = COLUMN_NAMES.filter((name) => hasProofs || name !== 'proof');
  return {
    async writeProblem(outgoing) {
      const { problem, record } = outgoing;
      if (!problem.image) return rowOf(outgoing, []);
      const bytes = await context.workspace.blobs.read(problem.image.hash);
      const path =
        (record && keptOf(parseObject(record.json.record ?? '{}')).imagePath) || `${safeName(problem.id)}.png`;
      return rowOf(outgoing, [{ bytes: record ? bytes : await asUprightPng(bytes, context), path }]);
    },
    openSplit: (splitName) => rowGroups(output.open(`${splitName}.parquet`), names),
  };
}

function rowOf(outgoing: OutgoingProblem, images: ParquetRow['images']): ParquetRow {
  const { problem, imported, formalization, record, proof = null } = outgoing;
  const kept = keptOf(parseObject(record?.json.record ?? '{}'));
  const {
    id: _id,
    split: _split,
    text: _text,
    choices: _choices,
    literals: _literals,
    ...details
  } = exchangeRecord(problem, formalization);
  const keyOf = ({ answer, value, choices }: typeof imported): unknown => [answer, value, choices];
  const isSourceKey = kept.answer !== undefined && isDeepStrictEqual(keyOf(problem), keyOf(imported));
  return {
    images,
    problem: (images.length > 0 ? IMAGE_PLACEHOLDER : '') + problem.text,
    // The source's own spelling, such as 2 \sqrt { 3 }, says more than its number.
    answer: isSourceKey ? (kept.answer ?? '') : answerText(problem),
    id: problem.id,
    split: problem.split,
    choices: problem.choices,
    literals: literalTexts(formalization),
    details: asJsonText({ ...details, other_columns: kept.otherColumns }),
    proof,
  };
}

function rowGroups(file: GrowingFile, names: (keyof ParquetRow)[]): SplitFile<ParquetRow> {
  const buffer = new ByteWriter();
  const writer = new ParquetWriter({ writer: buffer, ...layoutOf(names), statistics: false });
  let rows: ParquetRow[] = [];
  let imageBytes = 0;

  async function drain(): Promise<void> {
    await file.add(buffer.getBytes());
    // The offsets that the footer records go on counting.
    buffer.index = 0;
  }

  async function writeGroup(): Promise<void> {
    const columnData = names.map((name) => ({
      name,
      data: rows.map((row) => row[name]),
      offsetIndex: false,
      ...(name === 'images' && ({ codec: 'UNCOMPRESSED', encoding: 'PLAIN' } as const)),
    }));
    await writer.write({ columnData, rowGroupSize: GROUP_ROWS });
    [rows, imageBytes] = [[], 0];
    await drain();
  }

  return {
    async add(row) {
      imageBytes += row.images[0]?.bytes.length ?? 0;
      if (rows.push(row) >= GROUP_ROWS || imageBytes >= GROUP_BYTES) await writeGroup();
    },
    async close() {
      await writeGroup();
      await writer.finish();
      await drain();
      await file.close();
    },
  };
}
