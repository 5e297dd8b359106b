import { isDeepStrictEqual } from 'node:util';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { omit } from '../../../../core/common/lists.ts';
import { truthOf } from '../../../../core/grading/truth.ts';
import { hasKey } from '../../../../core/grading/value.ts';
import { literalTexts } from '../../../../core/problem/formalization.ts';
import { QUALITY_KEYS } from '../../../../core/release/selection.ts';
import { missingImageOf } from '../../../problems/problems.ts';
import { safeName } from '../../export/names.ts';
import type { GrowingFile } from '../../export/output.ts';
import { exchangeRecord } from '../exchange/record.ts';
import { faultOfTags, withoutImageTags } from '../image-tags.ts';
import { asJsonText } from '../json.ts';
import {
  type ExportJob,
  leaveOut,
  type OutgoingProblem,
  outgoingImage,
  type SplitFile,
  type Writer,
} from '../writer.ts';
import {
  answerText,
  COLUMN_NAMES,
  type ColumnName,
  IMAGE_PLACEHOLDER,
  layoutOf,
  type ParquetRow,
  VERL_COLUMN_NAMES,
  type VerlColumns,
} from './columns.ts';

/** Readers hold a whole row group in memory. */
const GROUP_ROWS = 100;
const GROUP_BYTES = 32 * 2 ** 20;

const INSTRUCTION =
  'Reason step by step inside <think> and </think>. After that, give the final answer alone inside \\boxed{}, without a unit.';

export function parquetWriter(job: ExportJob): Writer<ParquetRow> {
  return {
    writeProblem: async (outgoing) => rowOf(outgoing, await imagesOf(outgoing, job), job),
    openSplit: (splitName) => rowGroups(job.output.open(`${splitName}.parquet`), columnsFor(job)),
  };
}

/** The Parquet layout with verl's columns too. EasyR1 reads `problem`, `answer` and `images` from the same file. */
export function verlWriter(job: ExportJob): Writer<ParquetRow> {
  return {
    async writeProblem(outgoing) {
      const answer = truthOf(outgoing.problem);
      if (answer === undefined) return leaveOut(job, outgoing, 'The key is no number, which the reward needs');
      const { problem } = outgoing;
      if (missingImageOf(problem) || (!problem.image && problem.text.includes(IMAGE_PLACEHOLDER)))
        return leaveOut(job, outgoing, 'Its picture is missing');
      const row = rowOf(outgoing, await imagesOf(outgoing, job), job);
      const fault = faultOfTags([row.problem], row.images.length);
      return fault ? leaveOut(job, outgoing, fault) : { ...row, answer };
    },
    openSplit(splitName) {
      const names = [...VERL_COLUMN_NAMES, ...columnsFor(job)];
      const file = rowGroups<ParquetRow & VerlColumns>(job.output.open(`${splitName}.parquet`), names);
      let index = 0;
      const add = (row: ParquetRow): Promise<void> =>
        file.add({
          ...row,
          // The name picks verl's geometry reward.
          data_source: 'hiyouga/geometry3k',
          prompt: [{ role: 'user', content: `${row.problem} ${INSTRUCTION}` }],
          ability: 'math',
          reward_model: { style: 'rule', ground_truth: row.answer },
          extra_info: { split: row.split, index: index++, answer: row.answer, question: row.problem },
        });
      return { add, close: file.close };
    },
  };
}

async function imagesOf(outgoing: OutgoingProblem, { context }: ExportJob): Promise<ParquetRow['images']> {
  const { problem, record, kept } = outgoing;
  if (!problem.image) return [];
  const bytes = await outgoingImage(problem.image.hash, outgoing, context);
  return [{ bytes, path: (record && kept.imagePath) || `${safeName(problem.id)}.png` }];
}

function columnsFor({ release }: ExportJob): (keyof ParquetRow)[] {
  const absent: readonly string[] = release?.hasProofs ? [] : release ? ['proof'] : ['proof', ...QUALITY_KEYS];
  return COLUMN_NAMES.filter((name) => !absent.includes(name));
}

export function rowOf(outgoing: OutgoingProblem, images: ParquetRow['images'], { release }: ExportJob): ParquetRow {
  const { problem, imported, formalization, record, kept, proof } = outgoing;
  const details = omit(exchangeRecord(problem, formalization), ['id', 'split', 'text', 'choices', 'literals']);
  const keyOf = ({ answer, value, choices }: typeof imported): unknown => [answer, value, choices];
  const isSourceKey =
    kept.answer !== undefined && (record || !hasKey(problem)) && isDeepStrictEqual(keyOf(problem), keyOf(imported));
  return {
    images,
    problem: (images.length > 0 ? IMAGE_PLACEHOLDER : '') + (release ? withoutImageTags(problem.text) : problem.text),
    // The source's own spelling, such as 2 \sqrt { 3 }, says more than its number.
    answer: isSourceKey ? (kept.answer ?? '') : answerText(problem),
    id: problem.id,
    split: problem.split,
    choices: problem.choices,
    literals: literalTexts(formalization),
    details: asJsonText({ ...details, other_columns: kept.otherColumns }),
    proof: proof?.text ?? null,
    ...outgoing.quality,
  };
}

function rowGroups<Row extends ParquetRow>(file: GrowingFile, names: (ColumnName & keyof Row)[]): SplitFile<Row> {
  const buffer = new ByteWriter();
  const writer = new ParquetWriter({ writer: buffer, ...layoutOf(names), statistics: false });
  let rows: Row[] = [];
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
