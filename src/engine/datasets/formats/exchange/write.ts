import { posix } from 'node:path';
import { safeName } from '../../export/names.ts';
import { isInside, resolveFrom } from '../../source/source.ts';
import { asJsonText, type JsonObject, parseObject, parseVerbatim } from '../json.ts';
import {
  asKeys,
  changedFields,
  type ExportJob,
  type OutgoingProblem,
  openLines,
  outgoingImage,
  type Writer,
  withQuality,
} from '../writer.ts';
import { EXCHANGE_KEYS, exchangeRecord, readExchangeRecord } from './record.ts';

/** An image under such a name could take the place of a split or of a release's own files. */
const NOT_FOR_IMAGES = /\.(?:jsonl?|md|csv|txt)$/i;

export function exchangeWriter({ output, context }: ExportJob): Writer<string> {
  async function writeImage(outgoing: OutgoingProblem, wanted: string): Promise<string | undefined> {
    const hash = outgoing.problem.image?.hash;
    if (!hash) return undefined;
    const path = output.claim(wanted, hash);
    await output.write(path, await outgoingImage(hash, outgoing, context));
    return path;
  }

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, record, splitName, quality } = outgoing;
      const line = record?.json.record;
      const usual = `images/${splitName}/${safeName(problem.id)}`;
      if (line === undefined) {
        const others = asKeys(outgoing.kept.otherColumns, EXCHANGE_KEYS);
        const own = exchangeRecord(problem, formalization, await writeImage(outgoing, `${usual}.png`));
        return asJsonText(withQuality({ ...own, ...others }, quality));
      }
      const given = resolveFrom('.', readExchangeRecord(parseObject(line)).image ?? '');
      const isUsable = isInside(given) && !NOT_FOR_IMAGES.test(given);
      const image = await writeImage(
        outgoing,
        isUsable ? given : usual + posix.extname(given).replace(NOT_FOR_IMAGES, '.img'),
      );
      const changes = { ...editedFields(outgoing), ...(image !== undefined && image !== given && { image }) };
      if (!quality && Object.keys(changes).length === 0) return line;
      return asJsonText(withQuality({ ...parseVerbatim(line), ...changes }, quality));
    },

    openSplit: (splitName) => openLines(output, splitName),
  };
}

function editedFields({ problem, imported, formalization, source }: OutgoingProblem): JsonObject {
  const now = exchangeRecord(problem, formalization);
  const changes = changedFields(now, exchangeRecord(imported, source));
  // The source may spell out what is evident, and those lists must follow the ones that they describe.
  if ('literals' in changes) changes.text_literals = now.text_literals;
  // The source may have had the number under `answer`.
  if ('value' in changes || 'choices' in changes) Object.assign(changes, { answer: now.answer, value: now.value });
  if ('choices' in changes) changes.choice_values = now.choice_values;
  return changes;
}
