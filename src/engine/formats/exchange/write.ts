import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type JsonObject, parseObject, parseVerbatim, printJson } from '../json.ts';
import { safeName } from '../output/names.ts';
import { isInside, resolveFrom } from '../source/source.ts';
import { asUprightPng, type ExportJob, type OutgoingProblem, type Writer } from '../writer.ts';
import { exchangeRecord, formalizationFields } from './print.ts';
import { readExchangeRecord } from './record.ts';

export function exchangeWriter({ output, context }: ExportJob): Writer<string> {
  async function writeImage({ problem, record }: OutgoingProblem, wanted: string): Promise<string | undefined> {
    if (!problem.image) return undefined;
    const path = output.claim(wanted, problem.image.hash);
    const bytes = await context.workspace.blobs.read(problem.image.hash);
    await output.write(path, record ? bytes : await asUprightPng(bytes, context));
    return path;
  }

  return {
    async writeProblem(outgoing) {
      const { problem, formalization, record, splitName } = outgoing;
      const line = record?.json.record;
      const usual = `images/${splitName}/${safeName(problem.id)}`;
      if (line === undefined) {
        return printJson(exchangeRecord(problem, formalization, await writeImage(outgoing, `${usual}.png`)));
      }
      const given = resolveFrom('.', readExchangeRecord(parseObject(line)).image ?? '');
      const isUsable = isInside(given) && !/\.jsonl$/i.test(given);
      const image = await writeImage(
        outgoing,
        isUsable ? given : usual + posix.extname(given).replace(/jsonl/i, 'img'),
      );
      const changes = { ...changedFields(outgoing), ...(image !== undefined && image !== given && { image }) };
      return Object.keys(changes).length === 0 ? line : printJson({ ...parseVerbatim(line), ...changes });
    },

    writeSplit: (splitName, lines) => output.write(`${splitName}.jsonl`, lines.map((line) => `${line}\n`).join('')),
  };
}

function changedFields({ formalization, source }: OutgoingProblem): JsonObject {
  const [now, before] = [formalizationFields(formalization), formalizationFields(source)];
  const changed = Object.keys(now).filter((key) => !isDeepStrictEqual(now[key], before[key]));
  // The source may spell out origins that are evident, and its list must follow the literals.
  if (changed.includes('literals')) changed.push('text_literals');
  return Object.fromEntries(changed.map((key) => [key, now[key]]));
}
