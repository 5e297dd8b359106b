import { z } from 'zod';
import type { Formalization, Literal } from '../../../../core/problem/formalization.ts';
import { filesShowing, headText, readText, type Source } from '../../source/source.ts';
import * as field from '../fields.ts';
import { withOrigin } from '../figure-fields.ts';
import { readFigure } from '../geometry3k/logic-form.ts';
import { isObject, type JsonObject, parseObject, requireObject } from '../json.ts';
import type { Entry, IncomingFormalization } from '../reader.ts';
import type { Log } from '../report.ts';

const LITERAL_LIST = /"(?:(?:text|diagram)_logic_forms|logic_forms_aligned)"\s*:/;

/** The first whose sign a file shows. They differ only in which fields they fill. */
const DIALECTS = [
  { format: 'autogps', label: 'AutoGPS', sign: /"logic_forms_aligned"/ },
  { format: 'imp-geometry3k', label: 'IMP-Geometry3K or Inter-GPS diagram', sign: /"diagram_logic_forms"/ },
];
const TEXT_DIALECT = { format: 'intergps', label: 'Inter-GPS text' };

const entrySchema = z.object({
  problem_id: field.name,
  diagram_logic_forms: field.texts,
  text_logic_forms: field.texts,
  logic_forms_aligned: field.texts,
  logic_forms_annotated: field.texts,
});

/** Files with one formalization a problem, keyed by the problem's id. */
export function findPredictions(source: Source): Promise<string[]> {
  return filesShowing(source, LITERAL_LIST, /^[^"]*\{\s*"[^"]*"\s*:\s*\{/);
}

export async function dialectOf(source: Source, path: string): Promise<{ format: string; label: string }> {
  const head = await headText(source, path);
  const { format, label } = DIALECTS.find(({ sign }) => sign.test(head)) ?? TEXT_DIALECT;
  return { format, label };
}

export async function readPredictions(source: Source, file: string, log: Log): Promise<Entry<IncomingFormalization>[]> {
  const { parameters, ...records } = parseObject(await readText(source, file));
  const isAutoGps = isObject(parameters);
  const prefix = isAutoGps && /pgps9k/i.test(String(parameters.dataset_name)) ? 'prob_' : '';
  if (isAutoGps) {
    log.notes.push("AutoGPS takes its keypoints and diagram literals from the data set's annotation, not a parser.");
  }
  return Object.entries(records).map(([key, record]) => ({
    file,
    id: key,
    load: () => readEntry(requireObject(record), /^\d+$/.test(key.trim()) ? prefix + key.trim() : key.trim()),
  }));
}

function readEntry(record: JsonObject, key: string): IncomingFormalization {
  const fields = field.readFields(entrySchema, record);
  const { figure } = readFigure(record);
  // Inter-GPS writes [-1, -1] for a position that it does not know.
  const points = figure.points.filter(({ x, y }) => x !== -1 || y !== -1);
  const having = (literals: Literal[]): Formalization => ({ ...figure, points, literals });

  const squeezed = (text: string): string => text.replace(/\s/g, '');
  const ofDiagram = new Set(fields.diagram_logic_forms.map(squeezed));
  const sorted = (texts: string[]): Formalization =>
    having(texts.map((text) => ({ text, origin: ofDiagram.has(squeezed(text)) ? 'diagram' : 'text' })));

  const parsed = [...withOrigin('diagram', fields.diagram_logic_forms), ...withOrigin('text', fields.text_logic_forms)];
  return {
    id: key.startsWith('prob_') ? key : fields.problem_id || key,
    formalization: 'logic_forms_aligned' in record ? sorted(fields.logic_forms_aligned) : having(parsed),
    corrected: 'logic_forms_annotated' in record ? sorted(fields.logic_forms_annotated) : undefined,
  };
}
