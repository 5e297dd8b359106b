import { posix } from 'node:path';
import { count, firstFew } from '../../../../core/common/numbers.ts';
import { emptyFormalization } from '../../../../core/problem/formalization.ts';
import { safeName } from '../../export/names.ts';
import { isInside } from '../../source/source.ts';
import { isEmpty, samePoints, sourcePoints } from '../figure-fields.ts';
import { asJsonText, parseVerbatim } from '../json.ts';
import { type ExportJob, outgoingImage, type Writer, withQuality } from '../writer.ts';
import { combinedForms } from './combined.ts';
import { DATA, DIAGRAM, LABELLED_DIAGRAM, LOGIC_FORM } from './layout.ts';
import { printData, printLogicForm } from './print.ts';

export function geometry3kWriter({
  output,
  context,
  coordinates,
  release,
  log,
}: ExportJob): Writer<[id: string, logicForm: string] | undefined> {
  const { workspace, pool, signal } = context;
  let doubtful = 0;
  const combined = combinedForms(output);

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, source, record, splitName, quality } = outgoing;
      const folder = output.claim(`${splitName}/${safeName(problem.id)}`, problem.id);
      const write = (name: string, content: Uint8Array | string) => output.write(`${folder}/${name}`, content);
      if (folder !== `${splitName}/${problem.id}`) {
        const message = "The id cannot be a folder's name as it is, and will read back as this folder's.";
        log.reports.push({ severity: 'warning', file: folder, id: problem.id, kind: 'renamed', message });
      }
      // Without an image the offset was never found, so the points are still in the source's frame.
      const inImageFrame = !record || (coordinates === 'image' && problem.image !== null);
      const isOffsetUnchecked = problem.flags.some(({ kind }) => kind === 'doubtful-offset');
      if (inImageFrame && isOffsetUnchecked && samePoints(formalization.points, source.points)) doubtful++;

      const data = printData(outgoing, record?.json[DATA], release && outgoing.kept.otherColumns);
      await write(DATA, quality ? asJsonText(withQuality(parseVerbatim(data), quality), 2) : data);
      const text = record?.json[LOGIC_FORM];
      const before = record ? source : emptyFormalization();
      const logicForm =
        text !== undefined || !record || !isEmpty(formalization)
          ? printLogicForm({ text, before, after: formalization, inImageFrame })
          : undefined;
      if (logicForm) await write(LOGIC_FORM, logicForm);

      const seen = inImageFrame ? ({ points }: typeof source) => points : sourcePoints;
      const areLabelsStale = problem.image !== null && !samePoints(seen(formalization), seen(before));
      if (problem.image) {
        const bytes = await outgoingImage(problem.image.hash, outgoing, context);
        await write(DIAGRAM, bytes);
        const labelled = { bytes, points: formalization.points };
        if (areLabelsStale && !release)
          await write(LABELLED_DIAGRAM, await pool.run('labelDiagram', labelled, { signal }));
      }
      for (const [name, hash] of Object.entries(record?.files ?? {})) {
        if (name === LABELLED_DIAGRAM && areLabelsStale) continue;
        await write(isInside(name) ? name : safeName(name), await workspace.blobs.read(hash));
      }
      for (const name of [LOGIC_FORM, LABELLED_DIAGRAM]) output.retired.add(`${folder}/${name}`);
      return logicForm ? [posix.basename(folder), logicForm] : undefined;
    },

    openSplit: () => ({ add: async (row) => row && combined.add(...row), close: async () => {} }),

    async finish() {
      const repeated = await combined.close();
      if (repeated.length > 0)
        log.notes.push(
          `Inter-GPS's combined files are keyed by id alone, so they have only the first of these ids that several splits use: ${firstFew(repeated)}.`,
        );
      if (doubtful === 0) return;
      log.notes.push(
        `The true pixels of ${count(doubtful, 'problem')} rest on a doubtful offset that nobody corrected.`,
      );
    },
  };
}
