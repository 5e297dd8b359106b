import { isDeepStrictEqual } from 'node:util';
import { choiceIndex, choiceLetter } from '../../../../core/problem/fields.ts';
import type { Formalization, Keypoint } from '../../../../core/problem/formalization.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import type { StoredProblem } from '../../../problems/problems.ts';
import * as field from '../fields.ts';
import {
  centresOf,
  printArcs,
  printPoints,
  printRadii,
  samePoint,
  samePoints,
  sourcePoints,
  textsOf,
} from '../figure-fields.ts';
import { bareProblem } from '../images/read.ts';
import { asJsonText, isObject, type JsonObject, parseObject, parseVerbatim } from '../json.ts';
import { printVariant } from '../variant-fields.ts';
import { asKeys, changedFields, type ProblemVersions } from '../writer.ts';
import { IMAGE_FRAME } from './layout.ts';
import { readFigure } from './logic-form.ts';
import { updatedTextForms } from './text-forms.ts';

const BLANK_LOGIC_FORM = asJsonText({
  text_logic_form: [],
  dissolved_text_logic_form: [],
  diagram_logic_form: [],
  line_instances: [],
  point_positions: {},
  circle_instances: [],
});

export const LOGIC_FORM_KEYS = [
  ...Object.keys(parseObject(BLANK_LOGIC_FORM)),
  'point_instances',
  'point_frame',
  'radii',
  'arcs',
];

/** The published keys, one for a key that is no choice, and a variant's. */
export const DATA_KEYS = Object.keys(dataOf(bareProblem('', '', '').problem));

const RESTATING_FIELDS = ['compact_text', 'annotat_text', 'compact_choices', 'rough_value'];

export interface LogicFormEdit {
  /** The source's file, if there was one. */
  text?: string;
  /** What that file says. */
  before: Formalization;
  after: Formalization;
  inImageFrame: boolean;
}

/** Only the fields that an edit touched are written anew; with none, the text is the source's own. */
export function printLogicForm({ text = BLANK_LOGIC_FORM, before, after, inImageFrame }: LogicFormEdit): string {
  const json = parseObject(text);
  const verbatim = parseVerbatim(text);
  const changes: JsonObject = {};
  const update = <Value>(
    key: string,
    read: (from: Formalization) => Value,
    print = (value: Value): unknown => value,
  ) => {
    if (!isDeepStrictEqual(read(after), read(before))) changes[key] = print(read(after));
  };
  const ofText = ({ literals }: Formalization): string[] => textsOf('text', literals);
  const forms = field.texts.safeParse(json.text_logic_form).data ?? [];
  update('text_logic_form', ofText, (now) => updatedTextForms(forms, ofText(before), now));
  update('dissolved_text_logic_form', ofText);
  update('diagram_logic_form', ({ literals }) => textsOf('diagram', literals));
  const joined = ({ lines }: Formalization): string[] => lines.map((line) => line.join(''));
  update('line_instances', joined, (now) => [...now, ...readFigure(json).unreadLines]);
  update('circle_instances', ({ circles }) => centresOf(circles));
  update('radii', ({ circles }) => printRadii(circles));
  update('arcs', ({ arcs }) => printArcs(arcs));

  const [stored, points] = [sourcePoints(before), inImageFrame ? after.points : sourcePoints(after)];
  if (!samePoints(points, stored)) changes.point_positions = printPositions(points, stored, verbatim.point_positions);
  if (inImageFrame && json.point_frame !== IMAGE_FRAME) changes.point_frame = IMAGE_FRAME;
  return Object.keys(changes).length === 0 ? text : asJsonText({ ...verbatim, ...changes }, 2);
}

/** A point that did not move keeps its digits. */
function printPositions(points: Keypoint[], stored: Keypoint[], spelled: unknown): JsonObject {
  const unmoved = points.filter((point) => stored.some((other) => samePoint(point, other)));
  const old = Object.entries(isObject(spelled) ? spelled : {});
  return {
    ...printPoints(points),
    ...Object.fromEntries(old.filter(([key]) => unmoved.some(({ name }) => name === key))),
  };
}

/** `data.json`: the source's `text` with the edited fields written anew, or else every published field. */
export function printData({ problem, imported }: ProblemVersions, text?: string, others: JsonObject = {}): string {
  if (text === undefined) return asJsonText({ ...dataOf(problem), ...asKeys(others, DATA_KEYS) }, 2);
  const now = dataOf(problem);
  const changes = changedFields(now, dataOf(imported));
  if (Object.keys(changes).length === 0) return text;
  const verbatim = parseVerbatim(text);
  if ('answer' in changes || 'choices' in changes) changes.answer_value = now.answer_value;
  const needed = Object.entries(changes).filter(([key]) => key in verbatim || !RESTATING_FIELDS.includes(key));
  return asJsonText({ ...verbatim, ...Object.fromEntries(needed) }, 2);
}

function dataOf(problem: Problem & Partial<Pick<StoredProblem, 'image'>>): JsonObject {
  const { id, split, text, choices, choiceValues, value, image } = problem;
  const matching = value === null ? -1 : choiceValues.indexOf(value);
  const answer = problem.answer ?? (matching < 0 ? '' : choiceLetter(matching));
  return {
    problem_text: text,
    choices,
    answer,
    // The published layout has no place for a number that is not one of the choices.
    answer_value: value === null || choiceValues[choiceIndex(answer)] === value ? undefined : value,
    detailed_solution: '',
    problem_type_graph: problem.shapes,
    problem_type_goal: problem.goals,
    source: '',
    comment: '',
    id: /^(?:0|[1-9]\d{0,14})$/.test(id) ? Number(id) : id,
    annot_id: '',
    is_standard: false,
    compact_choices: choices,
    precise_value: choiceValues,
    rough_value: choiceValues.map((each) => each && Number(each.toFixed(2))),
    compact_text: text,
    annotat_text: text,
    unit: '',
    img_width: image?.width ?? 0,
    img_height: image?.height ?? 0,
    data_type: split,
    date: '',
    system: '',
    ...printVariant(problem),
  };
}
