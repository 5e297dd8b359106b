import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '../../../../core/common/decode.ts';
import { messageOf } from '../../../../core/common/errors.ts';
import { count } from '../../../../core/common/numbers.ts';
import { forPgpsnet } from '../../../../core/programs/for-pgpsnet.ts';
import { datasetFiles } from '../../../problems/datasets.ts';
import { isEdited } from '../../export/outgoing.ts';
import { resolveFrom, stemOf } from '../../source/source.ts';
import { asJsonText, isObject, type JsonObject, parseObject, parseVerbatim } from '../json.ts';
import { proofOf } from '../proof.ts';
import {
  asKeys,
  type ExportJob,
  leaveOut,
  type OutgoingProblem,
  once,
  outgoingImage,
  type SplitFile,
  type Writer,
  withQuality,
} from '../writer.ts';
import { printCompanion } from './companion.ts';
import { formalizeRecord } from './formalize.ts';
import {
  ANNOTATION_FILE,
  companionOf,
  DIAGRAMS_FOLDER,
  OTHER_SPLITS_FOLDER,
  parsePgps9kRecord,
  SPLITS_FOLDER,
} from './layout.ts';
import { editedFields, newRecord, whyUnfit } from './print.ts';
import { programOf, type WrittenProgram } from './program.ts';

interface Row {
  id: string;
  /** Absent for a problem that only the companion file can hold. */
  record?: JsonObject;
  companion?: string;
}

export function pgps9kWriter(job: ExportJob): Writer<Row> {
  const { output, context, log, release } = job;
  const diagrams = new Set<string>();
  const edits = new Map<string, JsonObject>();
  let proved = 0;

  /** The problem's own program if PGPSNet can take it, or else one from its proof. With neither, the expression is empty. */
  async function fitProgram(outgoing: OutgoingProblem): Promise<WrittenProgram & { isFromProof?: true }> {
    const { problem, formalization } = outgoing;
    const program = programOf(context.workspace, problem, formalization);
    const own = program.expression.trim() !== '' && forPgpsnet(program, problem.program === undefined);
    if (own) return { ...program, expression: own };
    const expression = await once(job, outgoing, async () => {
      // The operators say the plain theorems of the first proof more often than the shortcuts of a reader's.
      const task = (await proofOf(outgoing, context)) && { formalization, operands: program };
      return task && context.pool.run('proveProgram', task, { signal: context.signal });
    });
    // An export keeps a source's record, and warns that its program is stale.
    if (!expression && !release && problem.program === undefined) return program;
    return { ...program, expression: expression ?? '', stale: undefined, isFromProof: true };
  }

  return {
    async writeProblem(outgoing) {
      const { problem, imported, formalization, source, kept } = outgoing;
      const stored = outgoing.record?.json.record === undefined ? undefined : outgoing.record;
      const came = stored && parsePgps9kRecord(stored.json.record as string);
      const isUntouched = came && !isEdited(outgoing) && !(release && whyUnfit(came));
      const program = isUntouched ? undefined : await fitProgram(outgoing);
      const text = stored?.json.record ?? asJsonText(newRecord(outgoing, program as WrittenProgram));
      const before = came ?? parsePgps9kRecord(text);
      const changes = came && program ? editedFields(outgoing, came, program, log) : {};
      if (Object.keys(changes).length > 0) edits.set(problem.id, { ...changes });

      const wanted = resolveFrom(DIAGRAMS_FOLDER, before.diagram.trim());
      const image = problem.image ? output.claim(wanted, problem.image.hash) : undefined;
      if (image && image !== wanted) changes.diagram = image.slice(DIAGRAMS_FOLDER.length + 1);

      const named = release && !stored ? asKeys(kept.otherColumns, Object.keys(parseObject(text))) : {};
      const record = { ...parseVerbatim(text), ...changes, ...named };
      const after = parsePgps9kRecord(asJsonText(record));

      // In an export a record goes back as it came, whatever it lacks.
      const isExcused = !release && came && (isUntouched || whyUnfit(came));
      const unfit = isExcused ? undefined : whyUnfit(release && !image ? { ...after, diagram: '' } : after);
      if (unfit) leaveOut(job, outgoing, unfit);
      if (unfit && release) return null;
      if (image && problem.image) await output.write(image, await outgoingImage(problem.image.hash, outgoing, context));
      diagrams.add(before.diagram.trim()).add(stemOf(before.diagram.trim()));
      if (program?.isFromProof && program.expression && !unfit) proved++;

      // Keypoints that nobody moved go back out in the annotation file that they came from.
      const blank = { split: '', program: '', programBasis: '' };
      const isAllSaid =
        stored &&
        !unfit &&
        !stored.json.companion &&
        !('answer' in changes) &&
        isDeepStrictEqual({ ...problem, ...blank }, { ...imported, ...blank }) &&
        (isDeepStrictEqual(formalization, source) ||
          isDeepStrictEqual(formalization, formalizeRecord(after, source.points).formalization));
      // The record's own program counts by the record's clauses.
      const own =
        problem.program && (unfit ? programOf(context.workspace, problem, formalization, true) : after).expression;
      const companion = isAllSaid
        ? undefined
        : printCompanion(
            { ...problem, program: own },
            formalization,
            unfit ? undefined : after,
            image && `../${image}`,
          );
      return { id: problem.id, record: unfit ? undefined : withQuality(record, outgoing.quality), companion };
    },

    openSplit: (splitName) => openSplit(`${SPLITS_FOLDER}/${splitName}.json`, job),

    async finish() {
      await writeKeptFiles(job, edits, diagrams);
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
  { dataset, isWhole, release, output, context, log }: ExportJob,
  edits: Map<string, JsonObject>,
  diagrams: Set<string>,
): Promise<void> {
  const { workspace, signal } = context;
  for (const [path, blob] of datasetFiles(workspace, dataset.key)) {
    signal.throwIfAborted();
    if (output.written.has(path) || !(isWhole || path === ANNOTATION_FILE)) continue;
    const bytes = await workspace.blobs.read(blob).catch((error) => {
      log.reports.push({ severity: 'error', file: path, kind: 'lost-file', message: messageOf(error) });
    });
    if (!bytes) continue;
    if (release) {
      const entries = Object.entries(parseVerbatim(decodeText(bytes))).filter(([name]) => diagrams.has(name));
      await output.write(path, asJsonText(Object.fromEntries(entries)));
      continue;
    }
    const needsEdits = path.startsWith(`${OTHER_SPLITS_FOLDER}/`) && edits.size > 0;
    await output.write(path, needsEdits ? withEdits(decodeText(bytes), edits) : bytes);
  }
}

function withEdits(splitFile: string, edits: Map<string, JsonObject>): string {
  const records = Object.entries(parseVerbatim(splitFile));
  const edited = records.map(([id, record]) => [id, isObject(record) ? { ...record, ...edits.get(id) } : record]);
  return asJsonText(Object.fromEntries(edited), 1);
}
