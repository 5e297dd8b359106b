import { basename, posix, sep } from 'node:path';
import { z } from 'zod';
import { InputError, withPlace } from '../../../../core/common/errors.ts';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { emptyFormalization } from '../../../../core/problem/formalization.ts';
import { DEFAULT_SPLIT, type Problem } from '../../../../core/problem/problem.ts';
import { folded, headText, readText, type Source } from '../../source/source.ts';
import * as field from '../fields.ts';
import { type JsonObject, parseObject } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { IncomingProblem, ProblemReader, RecordPart } from '../reader.ts';
import type { Log } from '../report.ts';
import { readVariant, variantFields } from '../variant-fields.ts';
import { DATA, DIAGRAM, IMAGE_FRAME, LABELLED_DIAGRAM, LOGIC_FORM } from './layout.ts';
import { readLogicForm } from './logic-form.ts';

const PUBLISHED_SPLIT = /^(?:train|val|test)$/i;

const dataSchema = z.object({
  id: field.name.catch(''),
  data_type: field.name.catch(''),
  problem_text: field.question,
  choices: field.list(field.text),
  precise_value: field.list(field.number.catch(null)),
  answer: field.letter,
  answer_value: field.number.catch(null),
  problem_type_graph: field.names,
  problem_type_goal: field.names,
  ...variantFields,
});

interface ProblemFolder {
  path: string;
  /** Paths by folded file name. */
  files: Map<string, string>;
}

export const geometry3kReader: ProblemReader = {
  format: 'geometry3k',
  label: 'Geometry3K',

  async find(source) {
    const named = (...names: string[]): string[] =>
      source.files.filter((path) => names.includes(folded(posix.basename(path))));
    const found = named(DATA, LOGIC_FORM, DIAGRAM);
    if (named(LOGIC_FORM).length > 0) return found;
    // Anyone may call a file data.json.
    const [first] = named(DATA);
    return first && (await headText(source, first)).includes('"problem_text"') ? found : [];
  },

  async read(source, found, { log }) {
    const byFolder = Map.groupBy(source.files, posix.dirname);
    const entries = [...new Set(found.map(posix.dirname))].map((path) => {
      const files = new Map(byFolder.get(path)?.map((file) => [folded(posix.basename(file)), file]));
      return { file: path, id: namesAbove(source, path)[0], load: () => readFolder(source, { path, files }, log) };
    });
    return { source, entries };
  },
};

async function readFolder(source: Source, folder: ProblemFolder, log: Log): Promise<IncomingProblem> {
  const { path, files } = folder;
  const part = async <Content>(name: string, read: (json: JsonObject) => Content) => {
    try {
      const text = await readText(source, files.get(name) ?? posix.join(path, name), LIMITS.recordBytes);
      const json = parseObject(text);
      return { text, json, content: read(json) };
    } catch (error) {
      throw withPlace(name, error);
    }
  };
  const data = await part(DATA, (json) => problemOf(json, source, path));
  const logic = files.has(LOGIC_FORM) ? await part(LOGIC_FORM, readLogicForm) : undefined;

  const place = { file: posix.join(path, LOGIC_FORM), id: data.content.id };
  if (!logic) {
    const message = 'There is no such file, so the problem has no formalization.';
    log.reports.push({ severity: 'warning', ...place, kind: 'missing-formalization', message });
  }
  for (const line of logic?.content.unreadLines ?? []) {
    const message = `The line "${line}" does not name two points. It is kept for export but not drawn.`;
    log.reports.push({ severity: 'note', ...place, kind: 'unread-line', message });
  }

  const diagram = files.get(DIAGRAM) ?? [...files].find(([name]) => name.startsWith('img_diagram.'))?.[1];
  const others = [...files].filter(([name, file]) => name !== DATA && name !== LOGIC_FORM && file !== diagram);
  return {
    problem: data.content,
    formalization: logic?.content.formalization ?? emptyFormalization(),
    json: { [DATA]: data.text, ...(logic && { [LOGIC_FORM]: logic.text }) },
    image: diagram ?? posix.join(path, DIAGRAM),
    files: Object.fromEntries(
      others.map(([name, file]) => [name === LABELLED_DIAGRAM ? name : posix.basename(file), file]),
    ),
    stated: [...('precise_value' in data.json ? (['choiceValues'] as const) : []), ...statedFigure(logic?.json)],
    cropped: logic?.json.point_frame !== IMAGE_FRAME,
  };
}

function statedFigure(logicForm: JsonObject = {}): RecordPart[] {
  const keys = {
    points: 'point_positions',
    lines: 'line_instances',
    circles: 'circle_instances',
    literals: 'diagram_logic_form',
  } as const;
  return (Object.keys(keys) as (keyof typeof keys)[]).filter((part) => keys[part] in logicForm);
}

function problemOf(json: JsonObject, source: Source, folder: string): Problem {
  if (!('problem_text' in json)) throw new InputError('It has no "problem_text".');
  const data = field.readFields(dataSchema, json);
  const [own = '', parent = ''] = namesAbove(source, folder);
  const isLooseInArchive = folder === '.' && /\.zip$/i.test(basename(source.root));
  const parentIsSplit = folder.includes('/') ? parent : '';
  return {
    id: (isLooseInArchive && data.id) || own,
    // Someone who moves a problem to another split's folder does not change its data_type.
    split: PUBLISHED_SPLIT.test(parent) ? parent.toLowerCase() : data.data_type || parentIsSplit || DEFAULT_SPLIT,
    text: data.problem_text,
    choices: data.choices,
    choiceValues: data.choices.map((choice, index) => data.precise_value[index] ?? numericValue(choice)),
    answer: data.answer,
    value: data.answer_value,
    shapes: data.problem_type_graph,
    goals: data.problem_type_goal,
    ...readVariant(data),
  };
}

/** The folder's own name, then its parent's, and so on past the source's root. */
function namesAbove(source: Source, folder: string): string[] {
  return [...source.root.split(sep), ...folder.split('/')]
    .filter((name) => name !== '.')
    .map((name) => name.replace(/\.zip$/i, '').normalize())
    .reverse();
}
