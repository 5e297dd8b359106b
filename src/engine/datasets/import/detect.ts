import { basename, join, parse, posix, resolve } from 'node:path';
import { InputError } from '../../../core/common/errors.ts';
import { INCOMPLETE_MARKER } from '../export/release-files.ts';
import { exchangeReader } from '../formats/exchange/read.ts';
import { formalGeoReader } from '../formats/formalgeo/read.ts';
import { geometry3kReader } from '../formats/geometry3k/read.ts';
import { geoqaReader } from '../formats/geoqa/read.ts';
import { imagesReader } from '../formats/images/read.ts';
import { parseJson } from '../formats/json.ts';
import { parquetReader } from '../formats/parquet/read.ts';
import { pgps9kReader } from '../formats/pgps9k/read.ts';
import { dialectOf, findPredictions } from '../formats/predictions/read.ts';
import type { ProblemReader } from '../formats/reader.ts';
import { firstFew, messageOf } from '../formats/report.ts';
import { openSource } from '../source/open.ts';
import { readText, type Source, stemOf } from '../source/source.ts';
import { findUnfamiliarTable } from './unfamiliar.ts';

export interface DetectedFormat {
  format: string;
  label: string;
  holds: 'problems' | 'formalizations';
  /** For the data set, or for the formalizations. */
  suggestedName: string;
}

export interface Detection extends DetectedFormat {
  files: string[];
  /** Absent for a file of formalizations. */
  reader?: ProblemReader;
}

const PUBLISHED_READERS = [geometry3kReader, pgps9kReader, geoqaReader, formalGeoReader];
const EXPECTED =
  'Geoform Studio reads Geometry3K, PGPS9K, GeoQA, FormalGeo7K, Parquet, the exchange format (.jsonl), bare images, and the JSON files of AutoGPS, ' +
  'Inter-GPS and IMP-Geometry3K, from a folder, zip or file.';

export async function detectFormat(path: string): Promise<DetectedFormat> {
  const source = await openSource(path);
  try {
    const { format, label, holds, suggestedName } = await detect(source, path);
    return { format, label, holds, suggestedName };
  } finally {
    source.close();
  }
}

export async function detect(source: Source, path: string): Promise<Detection> {
  const marker = source.files.find((file) => posix.basename(file) === INCOMPLETE_MARKER);
  if (marker) throw new InputError(`${path} holds an export that was cut short, as ${marker} says. Export it again.`);
  const published: Detection[] = [];
  for (const reader of PUBLISHED_READERS) {
    const files = await reader.find(source);
    if (files.length > 0) published.push(problemsOf(reader, files, reader.label));
  }
  if (published.length > 1) {
    const found = published.map(({ label, files }) => `${label} (${files[0]})`);
    throw new InputError(`${path} holds several data sets: ${found.join(', ')}. Import one at a time.`);
  }
  if (published[0]) return published[0];

  const predictions = await findPredictions(source);
  const exchanged = (await exchangeReader.find(source)).filter((file) => !predictions.includes(file));
  const ownName = parse(resolve(path)).name;
  if (exchanged.length > 0) return problemsOf(exchangeReader, exchanged, ownName);

  const tables = await parquetReader.find(source);
  if (tables.length > 0) return problemsOf(parquetReader, tables, ownName);

  const [file, ...others] = predictions;
  if (file === undefined) {
    const table = await findUnfamiliarTable(source);
    if (table) {
      const how =
        'Give its problems the keys of the exchange format (id, text, image, choices, answer or value), or import a folder of only images.';
      throw new InputError(`${path} is in no layout that Geoform Studio reads: ${table}. ${how}`);
    }
    const images = await imagesReader.find(source);
    if (images.length > 0) return problemsOf(imagesReader, images, ownName);
    throw new InputError(await whyUnknown(source, path));
  }
  if (others.length > 0) {
    throw new InputError(`${path} holds several files of formalizations: ${firstFew(predictions)}. Import each alone.`);
  }
  // Several projects call their file diagram_logic_forms.json; the folder tells them apart.
  const folder = file.includes('/') ? posix.basename(posix.dirname(file)) : basename(source.root, '.zip');
  const suggestedName = stemOf(file) === 'diagram_logic_forms' ? folder : stemOf(file);
  return { ...(await dialectOf(source, file)), holds: 'formalizations', suggestedName, files: [file] };
}

function problemsOf(reader: ProblemReader, files: string[], suggestedName: string): Detection {
  return { format: reader.format, label: reader.label, holds: 'problems', suggestedName, files, reader };
}

async function whyUnknown(source: Source, path: string): Promise<string> {
  const [first, ...others] = source.files;
  const [skipped] = source.skipped;
  if (skipped) return `Found no data set in ${path}. ${skipped.file}: ${skipped.message}`;
  if (first === undefined) return `${path} holds no files.`;
  try {
    if (others.length === 0 && /\.json$/i.test(first)) parseJson(await readText(source, first));
  } catch (error) {
    return `Cannot read ${join(source.root, first)}: ${messageOf(error)}`;
  }
  return `Found no data set in ${path}. ${EXPECTED}`;
}
