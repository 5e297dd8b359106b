import { basename, join, parse, posix, resolve } from 'node:path';
import { InputError, messageOf } from '../../../core/common/errors.ts';
import { firstFew } from '../../../core/common/numbers.ts';
import type { Mapping } from '../../../core/tables/mapping.ts';
import type { WorkerPool } from '../../jobs/pool.ts';
import { INCOMPLETE_MARKER } from '../export/release-files.ts';
import { exchangeReader } from '../formats/exchange/read.ts';
import { formalGeoReader } from '../formats/formalgeo/read.ts';
import { geometry3kReader } from '../formats/geometry3k/read.ts';
import { geoqaReader } from '../formats/geoqa/read.ts';
import { findLabelMe } from '../formats/images/labelme-files.ts';
import { imagesReader } from '../formats/images/read.ts';
import { parseJson } from '../formats/json.ts';
import { pgps9kReader } from '../formats/pgps9k/read.ts';
import { dialectOf, findPredictions } from '../formats/predictions/read.ts';
import type { ProblemReader } from '../formats/reader.ts';
import { TABLE_FORMATS } from '../formats/table/kept.ts';
import { previewProblems, type TablePreview } from '../formats/table/preview.ts';
import { tableReader, tablesIn } from '../formats/table/read.ts';
import { isParquet } from '../formats/table/rows.ts';
import { withSource } from '../source/open.ts';
import { headText, isLfsPointer, LFS_POINTER, readText, type Source, stemOf } from '../source/source.ts';
import { findTables, foreignTableIn, isExchange } from './tables.ts';

export interface DetectedFormat {
  format: string;
  label: string;
  holds: 'problems' | 'formalizations';
  /** For the data set, or for the formalizations. */
  suggestedName: string;
  /** For a table of problems. */
  table?: TablePreview;
  /** It was taken for something else, but a mapping would read it as a table. */
  mayBeTable?: boolean;
}

export interface Detection extends DetectedFormat {
  files: string[];
  /** Absent for a file of formalizations. */
  reader?: ProblemReader;
}

const PUBLISHED_READERS = [geometry3kReader, pgps9kReader, geoqaReader, formalGeoReader];
/** The folder itself is named by a hash. */
const HUB_SNAPSHOT = /datasets--[^/\\]+--([^/\\]+)[/\\]snapshots[/\\]\w+$/;
const SEARCHED_FOR_POINTERS = 100;
const EXPECTED =
  "Geoform Studio reads Geometry3K, PGPS9K, GeoQA, FormalGeo7K, tables (JSON Lines, JSON, Parquet, CSV, TSV, xlsx), images, bare or with LabelMe's files, and the JSON files of AutoGPS, " +
  'Inter-GPS and IMP-Geometry3K, from a folder, zip or file.';

export async function detectFormat(path: string, pool: WorkerPool, map?: Mapping): Promise<DetectedFormat> {
  return withSource(path, async (source) => {
    const { format, label, holds, suggestedName, files, reader } = await detect(source, path, map !== undefined);
    const table = TABLE_FORMATS.includes(format) ? await previewProblems(source, files, pool, map) : undefined;
    const read = new Set(files);
    const mayBeTable =
      reader === exchangeReader || (reader === imagesReader && tablesIn(source).some((file) => !read.has(file)));
    return { format, label, holds, suggestedName, table, mayBeTable };
  });
}

/** With `isTable`, the user has said which columns hold what. */
export async function detect(source: Source, path: string, isTable = false): Promise<Detection> {
  const marker = source.files.find((file) => posix.basename(file) === INCOMPLETE_MARKER);
  if (marker) throw new InputError(`${path} holds an export that was cut short, as ${marker} says. Export it again.`);
  const ownName = HUB_SNAPSHOT.exec(resolve(path))?.[1] ?? parse(resolve(path)).name;
  const asTables = async (files: string[]): Promise<Detection> => {
    const areParquet = await Promise.all(files.map((file) => isParquet(source, file)));
    // Parquet often comes with a JSON file about it.
    const parquet = files.filter((_, index) => areParquet[index]);
    if (parquet.length > 0) return problemsOf(tableReader('parquet'), parquet, ownName);
    return problemsOf(tableReader('table'), files, ownName);
  };
  const annotations = new Set(await findLabelMe(source));
  const mapped = isTable ? tablesIn(source).filter((file) => !annotations.has(file)) : [];
  if (mapped.length > 0) return asTables(mapped);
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
  const others = new Set([...predictions, ...annotations]);
  const exchanged = (await exchangeReader.find(source)).filter((file) => !others.has(file));
  if (exchanged.length > 0 && (await isExchange(source, exchanged[0] as string)))
    return problemsOf(exchangeReader, exchanged, ownName);

  const tables = await findTables(source, others);
  if (tables.length > 0) return asTables(tables);

  const [file, ...further] = predictions;
  if (file === undefined) {
    const foreign = foreignTableIn(source);
    if (foreign) throw new InputError(`${path} cannot be read as it is. ${foreign}`);
    const images = await imagesReader.find(source);
    const label = annotations.size > 0 ? "Images with LabelMe's points, lines and circles" : imagesReader.label;
    if (images.length > 0) return { ...problemsOf(imagesReader, images, ownName), label };
    throw new InputError(await whyUnknown(source, path));
  }
  if (further.length > 0) {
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
  for (const file of source.files.slice(0, SEARCHED_FOR_POINTERS))
    if (isLfsPointer(await headText(source, file))) return `Cannot read ${join(source.root, file)}: ${LFS_POINTER}`;
  try {
    if (others.length === 0 && /\.json$/i.test(first)) parseJson(await readText(source, first));
  } catch (error) {
    return `Cannot read ${join(source.root, first)}: ${messageOf(error)}`;
  }
  return `Found no data set in ${path}. ${EXPECTED}`;
}
