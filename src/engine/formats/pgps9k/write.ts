import { isDeepStrictEqual } from 'node:util';
import { goldValue } from '../../../core/grading/value.ts';
import { renumberExpression } from '../../../core/parsers/clauses/expression.ts';
import { writeClauses } from '../../../core/parsers/clauses/write.ts';
import { count } from '../../../core/text/numbers.ts';
import { decodeText } from '../encoding.ts';
import { readFields } from '../fields.ts';
import { isObject, type JsonObject, parseObject, parseVerbatim, printJson } from '../json.ts';
import { safeName } from '../output/names.ts';
import type { Log } from '../report.ts';
import { resolveFrom } from '../source/source.ts';
import { asUprightPng, type ExportJob, type OutgoingProblem, type Writer } from '../writer.ts';
import { printCompanion } from './companion.ts';
import { formalizeRecord } from './formalize.ts';
import {
  ANNOTATION_FILE,
  clausesOf,
  companionOf,
  DIAGRAMS_FOLDER,
  OTHER_SPLITS_FOLDER,
  type Pgps9kRecord,
  recordSchema,
  SPLITS_FOLDER,
} from './layout.ts';

interface Row {
  id: string;
  record: JsonObject;
  companion?: string;
}

export function pgps9kWriter(job: ExportJob): Writer<Row> {
  const { output, context, log } = job;
  const edits = new Map<string, JsonObject>();
  let unprogrammed = 0;

  async function writeDiagram({ problem, record }: OutgoingProblem, wanted: string): Promise<string | undefined> {
    if (!problem.image) return undefined;
    const path = output.claim(resolveFrom(DIAGRAMS_FOLDER, wanted), problem.image.hash);
    const bytes = await context.workspace.blobs.read(problem.image.hash);
    await output.write(path, record ? bytes : await asUprightPng(bytes, context));
    return path;
  }

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, source, record: stored } = outgoing;
      const text = stored?.json.record ?? printJson(newRecord(outgoing));
      const before = readFields(recordSchema, parseObject(text));
      const isEdited = stored !== undefined && !isDeepStrictEqual(formalization, source);
      const changes = isEdited ? editedFields(outgoing, before, log) : {};
      if (Object.keys(changes).length > 0) edits.set(problem.id, { ...changes });
      if (!stored) unprogrammed++;

      const diagram = before.diagram.trim();
      const image = await writeDiagram(outgoing, diagram);
      if (image && image !== resolveFrom(DIAGRAMS_FOLDER, diagram))
        changes.diagram = image.slice(DIAGRAMS_FOLDER.length + 1);

      const record = { ...parseVerbatim(text), ...changes };
      const after = readFields(recordSchema, parseObject(printJson(record)));

      // Keypoints that nobody moved go back out in the annotation file that they came from.
      const isAllSaid =
        stored &&
        !stored.json.companion &&
        (!isEdited || isDeepStrictEqual(formalization, formalizeRecord(after, source.points).formalization));
      const companion = isAllSaid ? undefined : printCompanion(outgoing, after, image && `../${image}`);
      return { id: problem.id, record, companion };
    },

    async writeSplit(splitName, rows) {
      const file = `${SPLITS_FOLDER}/${splitName}.json`;
      await output.write(file, printJson(Object.fromEntries(rows.map(({ id, record }) => [id, record])), 1));
      const lines = rows.flatMap(({ companion }) => (companion ? `${companion}\n` : []));
      output.retired.add(companionOf(file));
      if (lines.length === 0) return;
      await output.write(companionOf(file), lines.join(''));
      log.notes.push(
        `PGPS9K has no place for keypoints and some literals. Those of ${count(lines.length, 'problem')} are in ` +
          `${companionOf(file)}, which an import reads back.`,
      );
    },

    async finish() {
      await writeKeptFiles(job, edits);
      if (unprogrammed > 0) log.notes.push('The source has no solution programs, so every "expression" is empty.');
    },
  };
}

function newRecord({ problem, formalization, splitName }: OutgoingProblem): JsonObject {
  const { structure, semantics } = writeClauses(formalization);
  return {
    diagram: problem.image ? `${safeName(`${splitName}_${problem.id}`)}.png` : '',
    text: problem.text,
    parsing_stru_seqs: structure,
    parsing_sem_seqs: semantics,
    expression: '',
    answer: goldValue(problem)?.toFixed(3) ?? '',
    type: problem.shapes[0] ?? '',
    book: '',
    page: '',
    choices: problem.choices.map((choice, index) => {
      const value = problem.choiceValues[index] ?? null;
      return value === null ? choice : Number(value.toFixed(3));
    }),
  };
}

function editedFields(
  { problem, formalization, splitName }: OutgoingProblem,
  before: Pgps9kRecord,
  log: Log,
): JsonObject {
  const { structure, semantics } = writeClauses(formalization, clausesOf(before));
  const { expression, stale } = renumberExpression(before.expression, before.text, clausesOf(before), {
    structure,
    semantics,
  });
  const place = { file: `${SPLITS_FOLDER}/${splitName}.json`, id: problem.id };
  if (expression !== before.expression) {
    const message = `The edit moved the problem's numbers, so "${before.expression}" is now "${expression}".`;
    log.reports.push({ severity: 'note', ...place, kind: 'renumbered-expression', message });
  }
  if (stale) {
    const message = `The expression "${expression}" may be stale: ${stale}. Check it and the answer.`;
    log.reports.push({ severity: 'warning', ...place, kind: 'stale-expression', message });
  }
  const fields = Object.entries({ parsing_stru_seqs: structure, parsing_sem_seqs: semantics, expression });
  return Object.fromEntries(
    fields.filter(([key, value]) => !isDeepStrictEqual(value, before[key as keyof Pgps9kRecord])),
  );
}

async function writeKeptFiles(
  { dataset, isWhole, output, context }: ExportJob,
  edits: Map<string, JsonObject>,
): Promise<void> {
  const { workspace, signal } = context;
  const sql = 'SELECT path, blob FROM dataset_files WHERE dataset = ?';
  for (const { path, blob } of workspace.all<{ path: string; blob: string }>(sql, dataset.key)) {
    signal.throwIfAborted();
    if (output.written.has(path) || !(isWhole || path === ANNOTATION_FILE)) continue;
    const bytes = await workspace.blobs.read(blob);
    const needsEdits = path.startsWith(`${OTHER_SPLITS_FOLDER}/`) && edits.size > 0;
    await output.write(path, needsEdits ? withEdits(decodeText(bytes), edits) : bytes);
  }
}

function withEdits(splitFile: string, edits: Map<string, JsonObject>): string {
  const records = Object.entries(parseVerbatim(splitFile));
  const edited = records.map(([id, record]) => [id, isObject(record) ? { ...record, ...edits.get(id) } : record]);
  return printJson(Object.fromEntries(edited), 1);
}
