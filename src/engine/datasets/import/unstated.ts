import { InputError } from '../../../core/common/errors.ts';
import { isSameJson } from '../../../core/common/lists.ts';
import { numericValue } from '../../../core/grading/written-number.ts';
import { choiceIndex, choiceLetter, withFields } from '../../../core/problem/fields.ts';
import { type Formalization, SOURCE } from '../../../core/problem/formalization.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import { type Choices, type Key, keyIn, placeIn } from '../../../core/tables/key.ts';
import { readPart } from '../../problems/parts.ts';
import { pictureOf, readProblem, type StoredProblem, sourceFields } from '../../problems/problems.ts';
import { readSourceRecord } from '../../problems/source-records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { exchangeReader } from '../formats/exchange/read.ts';
import { exchangeRecord, readExchangeRecord } from '../formats/exchange/record.ts';
import { shifted } from '../formats/figure-fields.ts';
import { parseObject } from '../formats/json.ts';
import type { RecordPart } from '../formats/reader.ts';
import { changedFields } from '../formats/writer.ts';
import { statesSplit } from './contents.ts';
import type { PreparedProblem } from './prepare.ts';
import { withEarlierParts } from './source-record.ts';

/** A new version of a stored problem, with all that its record leaves out taken from the version before. */
export function withUnstated(workspace: Workspace, key: number, incoming: PreparedProblem): PreparedProblem {
  const stored = readProblem(workspace, key);
  const figure = readPart(workspace, key, SOURCE);
  const earlier = withFields(stored, sourceFields(workspace, key));
  const pictured = withKeptImage(workspace, stored, figure, incoming);
  const [problem, formalization] = [completeProblem(earlier, incoming), completeFigure(figure, pictured)];
  const hasNewKey = problem.answer !== earlier.answer || problem.value !== earlier.value;
  const earlierRecord = readSourceRecord(workspace, key);
  const record = withEarlierParts(earlierRecord, incoming.record, hasNewKey);
  const whole = { ...pictured, problem, formalization, record };
  const isPutTogether = record.json.record !== incoming.record.json.record;
  return isPutTogether && earlierRecord?.format === exchangeReader.format ? withAgreeingLine(whole) : whole;
}

function withKeptImage(
  workspace: Workspace,
  { key, image, flags }: StoredProblem,
  figure: Formalization,
  prepared: PreparedProblem,
): PreparedProblem {
  if (prepared.image || !image) return prepared;
  const pixelHash = pictureOf(workspace, key)?.pixelHash ?? '';
  const { formalization } = prepared;
  const placed = formalization.offset.some(Boolean) ? formalization : shifted(formalization, figure.offset);
  return { ...prepared, flags, formalization: placed, image: { ...image, pixelHash, isPlain: false } };
}

/** An export writes the line back as it is, so what it kept from the earlier version must not contradict the rest. */
function withAgreeingLine(prepared: PreparedProblem): PreparedProblem {
  const { problem, formalization, record } = prepared;
  const line = parseObject(record.json.record ?? '{}');
  const written = readExchangeRecord(line);
  const changes = changedFields(
    exchangeRecord(problem, formalization),
    exchangeRecord(written.problem, written.formalization),
  );
  return { ...prepared, record: { ...record, json: { record: JSON.stringify({ ...line, ...changes }) } } };
}

function chooser({ stated = [] }: PreparedProblem) {
  return <Value extends { length: number }>(part: RecordPart, own: Value, earlier: Value): Value =>
    own.length > 0 || stated.includes(part) ? own : earlier;
}

function completeProblem(earlier: Problem, incoming: PreparedProblem): Problem {
  const { problem, stated = [] } = incoming;
  const choose = chooser(incoming);
  const choices = choose('choices', problem.choices, earlier.choices);
  const statesValues =
    stated.includes('choiceValues') || !isSameJson(problem.choiceValues, problem.choices.map(numericValue));
  const keepsValues = !statesValues && isSameJson(choices, earlier.choices);
  const choiceValues = keepsValues ? earlier.choiceValues : problem.choiceValues;
  const { answer, value, valueText } = completeKey(earlier, { choices, choiceValues }, incoming);
  return {
    ...problem,
    ...{ choices, choiceValues, answer, value, valueText },
    split: statesSplit(incoming) ? problem.split : earlier.split,
    text: choose('text', problem.text, earlier.text),
    shapes: choose('shapes', problem.shapes, earlier.shapes),
    goals: choose('goals', problem.goals, earlier.goals),
    variant: problem.variant ?? earlier.variant,
    level: problem.level ?? earlier.level,
    program: problem.program ?? earlier.program,
  };
}

/** The letter and the number say one thing, so the half that is left out stays only while the other is unchanged. */
function completeKey(earlier: Problem, options: Choices, { problem, stated = [], writtenKey }: PreparedProblem): Key {
  if (stated.includes('key')) return problem;
  const leavesOutChoices = problem.choices.length === 0 && options.choices.length > 0;
  const own: Key = leavesOutChoices && writtenKey ? keyIn(writtenKey, options) : problem;
  if (leavesOutChoices && own.answer === null && placeIn(writtenKey ?? '', options.choices) !== undefined)
    throw new InputError(
      `The answer "${writtenKey}" is none of its choices, and may be the place of one. Give the letter.`,
    );
  // The right choice may have moved to another letter.
  const right = earlier.choices[choiceIndex(earlier.answer)];
  const isInPlace = right === undefined || options.choices[choiceIndex(earlier.answer)] === right;
  const place = isInPlace ? -1 : options.choices.indexOf(right);
  const kept = { ...earlier, answer: place < 0 ? earlier.answer : choiceLetter(place) };
  if (own.answer === null && own.value === null) return kept;
  if (own.value === null) return own.answer === kept.answer && (isInPlace || place >= 0) ? kept : own;
  if (own.answer !== null) return own;
  const answer = own.value === kept.value ? kept.answer : keyIn(own.valueText ?? String(own.value), options).answer;
  return { ...own, answer: leavesOutChoices || own.value === kept.value ? answer : null };
}

function completeFigure(earlier: Formalization, incoming: PreparedProblem): Formalization {
  const { formalization: own } = incoming;
  const choose = chooser(incoming);
  const points = choose('points', own.points, earlier.points);
  const centres = ({ circles }: Formalization): string[] => circles.map(({ center }) => center);
  const leavesOutRadii =
    !incoming.stated?.includes('radii') &&
    own.circles.every(({ radius }) => radius === undefined) &&
    isSameJson(centres(own), centres(earlier));
  return {
    points,
    lines: choose('lines', own.lines, earlier.lines),
    circles: leavesOutRadii ? earlier.circles : choose('circles', own.circles, earlier.circles),
    arcs: choose('arcs', own.arcs, earlier.arcs),
    literals: choose('literals', own.literals, earlier.literals),
    offset: points === own.points ? own.offset : earlier.offset,
  };
}
