import { posix } from 'node:path';
import { count, firstFew } from '../../../../core/common/numbers.ts';
import { matchingChoice } from '../../../../core/grading/value.ts';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { choiceLetter } from '../../../../core/problem/fields.ts';
import type { Flag, Problem } from '../../../../core/problem/problem.ts';
import { filesShowing, isInside, readOptionalText, readText, resolveFrom, stemOf } from '../../source/source.ts';
import * as field from '../fields.ts';
import { asJsonText, isObject, type JsonObject, memberTexts, parseObject, parseVerbatim } from '../json.ts';
import { type Entry, type IncomingProblem, orReport, type ProblemReader } from '../reader.ts';
import type { Log } from '../report.ts';
import { annotatedPoints } from './annotation.ts';
import { isCurrent, readCompanions, supplemented } from './companion.ts';
import { formalizeRecord } from './formalize.ts';
import {
  ANNOTATION_FILE,
  companionOf,
  DIAGRAMS_FOLDER,
  OTHER_SPLITS_FOLDER,
  type Pgps9kRecord,
  parsePgps9kRecord,
} from './layout.ts';
import { locateRelease, type Release } from './release.ts';

export const pgps9kReader: ProblemReader = {
  format: 'pgps9k',
  label: 'PGPS9K',

  async find(source) {
    const found = await filesShowing(source, /^[^"]*\{\s*"[^"]*"\s*:\s*[{n]/, /"parsing_s(?:tru|em)_seqs"\s*:/);
    // A split's file that is damaged from its first byte must be reported, not passed over.
    const folders = new Set(found.map(posix.dirname));
    const isSplit = (path: string): boolean =>
      folders.has(posix.dirname(path)) && /(?:^|\/)(?:train|val|test)\.json$/i.test(path);
    return source.files.filter(
      (path) =>
        found.includes(path) || isSplit(path) || (source.files.includes(companionOf(path)) && /\.json$/i.test(path)),
    );
  },

  async read(chosen, found, { log }) {
    const release = await locateRelease(chosen, found);
    const { source, root } = release;
    const files = { ...release.extras };
    const file = posix.join(root, ANNOTATION_FILE);
    const annotations = await orReport({ file }, log, async () => {
      const text = await readOptionalText(source, file);
      if (text !== undefined) files[ANNOTATION_FILE] = file;
      return parseObject(text ?? '{}');
    });

    const entries: Entry<IncomingProblem>[] = [];
    for (const path of release.splitFiles) {
      const ofSplit = await orReport({ file: path }, log, () => readSplit(release, path, annotations ?? {}, log));
      for (const entry of ofSplit ?? []) entries.push(entry);
    }
    for (const path of release.otherSplitFiles) {
      await orReport({ file: path }, log, async () => {
        await checkOtherSplit(release, path, entries, log);
        files[`${OTHER_SPLITS_FOLDER}/${posix.basename(path)}`] = path;
      });
    }
    if (entries.length > 0) {
      log.notes.push(
        "The clauses describe only the diagram, so each goal and the text's facts were read from the text by rules.",
      );
    }
    return { source, entries, files };
  },
};

async function readSplit(
  { source, root }: Release,
  file: string,
  annotations: JsonObject,
  log: Log,
): Promise<Entry<IncomingProblem>[]> {
  const records = memberTexts(await readText(source, file));
  const split = stemOf(file).replace(/^(?:train|val|test)$/i, (name) => name.toLowerCase());
  const companions = await readCompanions(source, companionOf(file), log);
  if (companions.size > 0) {
    log.notes.push(
      `Read the keypoints and further literals of ${count(companions.size, 'problem')} from ${companionOf(file)}.`,
    );
  }

  const load = async (key: string, text: string): Promise<IncomingProblem> => {
    const id = field.readFields(field.requiredName, key);
    const record = parsePgps9kRecord(text);
    const diagram = record.diagram.trim();
    const { formalization, unread } = formalizeRecord(
      record,
      annotatedPoints(annotations[diagram] ?? annotations[stemOf(diagram)]),
    );
    const incoming: IncomingProblem = {
      problem: problemOf(record, id, split),
      formalization,
      json: { record: asJsonText(parseVerbatim(text)) },
      // A name that climbs out of Diagram goes on as it is, to be refused.
      image: diagram ? (isInside(diagram) ? resolveFrom(posix.join(root, DIAGRAMS_FOLDER), diagram) : diagram) : null,
      flags: unread.map(
        (clause): Flag => ({
          kind: 'unread-clause',
          message: `The clause "${clause.slice(0, 200)}" is not understood. It is kept for export but gives no literal.`,
        }),
      ),
    };
    const companion = await companions.get(id)?.();
    if (!companion) return incoming;
    const json = { ...incoming.json, companion: companion.text };
    if (isCurrent(companion, record)) {
      return { ...incoming, problem: { ...companion.problem, split }, formalization: companion.formalization, json };
    }
    const message = `The record changed after ${companionOf(file)} was written. Where they differ, the clauses count.`;
    log.reports.push({ severity: 'warning', file, id, kind: 'stale-companion', message });
    return { ...incoming, formalization: supplemented(formalization, companion), json };
  };
  // What PGPSNet cannot take is in the companion alone. A record that someone deleted from the split stays deleted.
  const alone = await Promise.all([...companions].flatMap(([id, read]) => (records.has(id) ? [] : [read()])));
  const beside = alone.flatMap((companion): Entry<IncomingProblem>[] => {
    if (!companion?.isAlone) return [];
    const { problem, formalization, image, text } = companion;
    const incoming = {
      problem: { ...problem, split },
      formalization,
      json: { companion: text },
      image: image && resolveFrom(posix.dirname(file), image),
    };
    return [{ file: companionOf(file), id: problem.id, load: () => incoming }];
  });
  return [...[...records].map(([key, text]) => ({ file, id: key, load: () => load(key, text) })), ...beside];
}

function problemOf({ text, choices, answer: value, type }: Pgps9kRecord, id: string, split: string): Problem {
  const choiceValues = choices.map(numericValue);
  const key = { choices, choiceValues, answer: null, value };
  const right = matchingChoice(key);
  const answer = right < 0 ? null : choiceLetter(right);
  return { id, split, text, ...key, answer, shapes: type ? [type] : [], goals: [] };
}

async function checkOtherSplit({ source }: Release, file: string, entries: Entry<unknown>[], log: Log): Promise<void> {
  const known = new Set(entries.map(({ id }) => id));
  const records = Object.entries(parseObject(await readText(source, file)));
  const strangers = records.filter(([id, record]) => isObject(record) && !known.has(id)).map(([id]) => id);
  log.notes.push(`${file} divides the same problems another way. It is not imported twice; an export updates it too.`);
  if (strangers.length === 0) return;
  const message = `It alone has ${firstFew(strangers)}. To work on those, import this file by itself.`;
  log.reports.push({ severity: 'warning', file, kind: 'unknown-id', message });
}
