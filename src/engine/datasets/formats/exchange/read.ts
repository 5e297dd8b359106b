import { posix } from 'node:path';
import { RELEASE_FILES } from '../../export/release-files.ts';
import { filesShowing, resolveFrom, type Source } from '../../source/source.ts';
import { type JsonObject, parseRecord } from '../json.ts';
import {
  type Entry,
  type IncomingProblem,
  type ProblemReader,
  RECORD_PARTS,
  type RecordPart,
  recordLines,
} from '../reader.ts';
import { reportError } from '../report.ts';
import { idOf, readExchangeRecord } from './record.ts';
import { requireNothingLost } from './unread.ts';

const JSON_LINES = /\.(?:jsonl|ndjson)$/i;

export const exchangeReader: ProblemReader = {
  format: 'jsonl',
  label: 'Exchange format',

  async find(source) {
    // A file chosen by itself gets the benefit of the doubt, so that its faults are reported line by line.
    if (source.files.length === 1 && JSON_LINES.test(source.files[0] ?? '')) return source.files;
    const found = await filesShowing(source, /^[^"]*\{/, /"id"\s*:/);
    return source.files.length === 1 ? found : found.filter((path) => holdsProblems(source, path));
  },

  async read(source, found, { log, onlyFormalizations }) {
    const entries: Entry<IncomingProblem>[] = [];
    for (const file of source.files.filter((path) => holdsProblems(source, path) && !found.includes(path))) {
      const message = 'Its first records have no "id", so it is not taken for the exchange format.';
      reportError(log, { file }, 'skipped-file', message);
    }
    for (const path of found) {
      for (const { file, text } of await recordLines(source, path, log)) {
        entries.push({
          file,
          get id() {
            return idOf(text) ?? undefined;
          },
          load() {
            const record = parseRecord(text);
            const { image, ...content } = readExchangeRecord(record);
            if (!onlyFormalizations) requireNothingLost(record, { ...content, image });
            return {
              ...content,
              stated: statedParts(record),
              json: { record: text },
              image: image && resolveFrom(posix.dirname(path), image),
            };
          },
        });
      }
    }
    return { source, entries };
  },
};

/** `[]` empties a list, and `null` the key. A part that the record does not name is left out. */
function statedParts(record: JsonObject): RecordPart[] {
  const named = [record.answer, record.value].filter((half) => half !== undefined);
  const hasNoKey = named.every((half) => half === null);
  const isStated = (part: RecordPart): boolean => {
    if (part === 'key') return hasNoKey ? named.length > 0 : named.length === 2;
    const value = record[part === 'choiceValues' ? 'choice_values' : part];
    return (value ?? '') !== '';
  };
  return RECORD_PARTS.filter(isStated);
}

/** A release's proofs have ids too. */
function holdsProblems({ files }: Source, path: string): boolean {
  if (posix.basename(path) !== RELEASE_FILES.proofs) return JSON_LINES.test(path);
  return !files.includes(posix.join(posix.dirname(path), RELEASE_FILES.manifest));
}
