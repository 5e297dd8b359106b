import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../../../core/common/decode.ts';
import { count } from '../../../../core/common/numbers.ts';
import { programFromProof } from '../../../../core/programs/from-proof.ts';
import { isEdited } from '../../export/outgoing.ts';
import { resolveFrom } from '../../source/source.ts';
import { readFields } from '../fields.ts';
import { asJsonText, isObject, type JsonObject, parseObject, parseVerbatim } from '../json.ts';
import { proofOf } from '../proof.ts';
import {
  asUprightPng,
  type ExportJob,
  leaveOut,
  type OutgoingProblem,
  type SplitFile,
  type Writer,
} from '../writer.ts';
import { printCompanion } from './companion.ts';
import { formalizeRecord } from './formalize.ts';
import {
  ANNOTATION_FILE,
  companionOf,
  DIAGRAMS_FOLDER,
  OTHER_SPLITS_FOLDER,
  recordSchema,
  SPLITS_FOLDER,
} from './layout.ts';
import { editedFields, newRecord, whyUnfit } from './print.ts';
import { type WrittenProgram, writtenProgram } from './program.ts';

interface Row {
  id: string;
  /** Absent for a problem that only the companion file can hold. */
  record?: JsonObject;
  companion?: string;
}

export function pgps9kWriter(job: ExportJob): Writer<Row> {
  const { output, context, log } = job;
  const edits = new Map<string, JsonObject>();
  let proved = 0;

  async function withProgram(program: WrittenProgram, outgoing: OutgoingProblem): Promise<WrittenProgram> {
    const proof = program.expression.trim() === '' ? (outgoing.proof ?? (await proofOf(outgoing, context))) : undefined;
    const expression = proof && programFromProof(proof.verdict, program.numbers);
    proved += Number(Boolean(expression));
    return expression ? { ...program, expression } : program;
  }

  async function writeDiagram({ problem, record }: OutgoingProblem, wanted: string): Promise<string | undefined> {
    if (!problem.image) return undefined;
    const path = output.claim(resolveFrom(DIAGRAMS_FOLDER, wanted), problem.image.hash);
    const bytes = await context.workspace.blobs.read(problem.image.hash);
    await output.write(path, record ? bytes : await asUprightPng(bytes, context));
    return path;
  }

  return {
    async writeProblem(outgoing) {
      const { problem, imported, formalization, source } = outgoing;
      const stored = outgoing.record?.json.record === undefined ? undefined : outgoing.record;
      const text =
        stored?.json.record ??
        asJsonText(newRecord(outgoing, await withProgram(writtenProgram(outgoing, undefined), outgoing)));
      const before = readFields(recordSchema, parseObject(text));
      const changes =
        stored && isEdited(outgoing) ? editedFields(outgoing, before, writtenProgram(outgoing, before), log) : {};
      if (Object.keys(changes).length > 0) edits.set(problem.id, { ...changes });

      const diagram = before.diagram.trim();
      const image = await writeDiagram(outgoing, diagram);
      if (image && image !== resolveFrom(DIAGRAMS_FOLDER, diagram))
        changes.diagram = image.slice(DIAGRAMS_FOLDER.length + 1);

      const record = { ...parseVerbatim(text), ...changes };
      const after = readFields(recordSchema, parseObject(asJsonText(record)));

      // Keypoints that nobody moved go back out in the annotation file that they came from.
      // A record goes back as it came, whatever it lacks.
      const unfit = stored && (!isEdited(outgoing) || whyUnfit(before)) ? undefined : whyUnfit(after);
      if (unfit) leaveOut(job, outgoing, unfit);
      const isAllSaid =
        stored &&
        !unfit &&
        !stored.json.companion &&
        isDeepStrictEqual({ ...problem, split: '', program: '' }, { ...imported, split: '', program: '' }) &&
        (isDeepStrictEqual(formalization, source) ||
          isDeepStrictEqual(formalization, formalizeRecord(after, source.points).formalization));
      const companion = isAllSaid
        ? undefined
        : printCompanion(outgoing, unfit ? undefined : after, image && `../${image}`);
      return { id: problem.id, record: unfit ? undefined : record, companion };
    },

    openSplit: (splitName) => openSplit(`${SPLITS_FOLDER}/${splitName}.json`, job),

    async finish() {
      await writeKeptFiles(job, edits);
      if (proved > 0) log.notes.push(`Proofs gave ${count(proved, 'solution program')}, each checked by running it.`);
    },
  };
}

function openSplit(path: string, { output, log }: ExportJob): SplitFile<Row> {
  const [file, beside] = [output.open(path), output.open(companionOf(path))];
  let opening = '{\n';
  let companions = 0;
  output.retired.add(companionOf(path));
  return {
    async add({ id, record, companion }) {
      if (record) {
        await file.add(opening + asJsonText({ [id]: record }, 1).slice(2, -2));
        opening = ',\n';
      }
      if (!companion) return;
      companions++;
      await beside.add(`${companion}\n`);
    },
    async close() {
      await file.add(opening === '{\n' ? '{}' : '\n}');
      await file.close();
      if (companions === 0) return;
      await beside.close();
      log.notes.push(
        `PGPS9K has no place for keypoints and some literals. Those of ${count(companions, 'problem')} are in ` +
          `${companionOf(path)}, which an import reads back.`,
      );
    },
  };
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
  return asJsonText(Object.fromEntries(edited), 1);
}
