import { posix } from 'node:path';
import { z } from 'zod';
import { numericValue } from '../../../../core/grading/written-number.ts';
import { emptyFormalization } from '../../../../core/problem/formalization.ts';
import { DEFAULT_SPLIT } from '../../../../core/problem/problem.ts';
import { filesShowing, readOptionalText, resolveFrom, type Source, stemOf } from '../../source/source.ts';
import * as field from '../fields.ts';
import { jsonLines, parseRecord } from '../json.ts';
import { type Entry, type IncomingProblem, orReport, type ProblemReader, recordLines } from '../reader.ts';
import type { Log } from '../report.ts';

const questionSchema = z.object({
  question_id: field.requiredName,
  image: field.name,
  text: field.question.refine((text) => text.trim() !== '', 'it is required'),
});
const answerSchema = z.object({ question_id: field.requiredName, text: field.letter });

type Answers = Map<string, string | null>;

interface Place {
  file: string;
  folder: string;
  split: string;
  answers?: Answers;
}

export const geoqaReader: ProblemReader = {
  format: 'geoqa',
  label: 'GeoQA',

  async find(source) {
    const found = await filesShowing(source, /"question_id"\s*:/, /"image"\s*:/, /Question:|Choices:/, /^(?!.*"id")/s);
    return found.filter((path) => !/answers/i.test(stemOf(path)));
  },

  async read(source, found, { log }) {
    const entries: Entry<IncomingProblem>[] = [];
    for (const path of found) {
      const split = /^(.+)[_-]questions$/i.exec(stemOf(path))?.[1]?.toLowerCase() ?? DEFAULT_SPLIT;
      const answers = await readAnswers(source, path, log);
      const folder = posix.dirname(path);
      for (const { file, text } of await recordLines(source, path, log))
        entries.push({ file, load: () => readQuestion(text, { file, folder, split, answers }, log) });
    }
    return { source, entries };
  },
};

function readQuestion(record: string, { file, folder, split, answers }: Place, log: Log): IncomingProblem {
  const { question_id: id, image, text: prompt } = field.readFields(questionSchema, parseRecord(record));
  const { text, choices } = splitPrompt(prompt);
  const answer = answers?.get(id) ?? null;
  const warn = (kind: string, message: string): number =>
    log.reports.push({ severity: 'warning', file, id, kind, message });
  if (answers && answer === null) warn('missing-answer', 'The answers file has no letter for it.');
  if (choices.length === 0) warn('missing-choices', 'Its text lists no choices after "Choices:".');
  const key = { choices, choiceValues: choices.map(numericValue), answer, value: null };
  return {
    problem: { id, split, text, ...key, shapes: [], goals: [] },
    formalization: emptyFormalization(),
    json: { record },
    image: image ? resolveFrom(folder, image) : null,
  };
}

/** The prompt is an instruction for a model, then the question, then one choice a line. */
function splitPrompt(prompt: string): { text: string; choices: string[] } {
  const [question = '', listed = ''] = prompt.replace(/^.*?Question[:：]/s, '').split(/Choices[:：]/);
  const choices = listed.split(/(?:^|\n)[ \t]*[A-Za-z][:：.)]/).slice(1);
  return { text: question.trim(), choices: choices.map((choice) => choice.trim()) };
}

async function readAnswers(source: Source, questions: string, log: Log): Promise<Answers | undefined> {
  const file = questions.replace(/questions(?=[^/]*$)/i, 'answers');
  const text = file === questions ? undefined : await orReport({ file }, log, () => readOptionalText(source, file));
  if (text === undefined) {
    const message = 'No answers file can be read beside it, so its problems have no key.';
    log.reports.push({ severity: 'warning', file: questions, kind: 'missing-answer', message });
    return undefined;
  }
  const answers: Answers = new Map();
  for (const { line, text: record } of jsonLines(text)) {
    const read = (): z.output<typeof answerSchema> => field.readFields(answerSchema, parseRecord(record));
    const answer = await orReport({ file: `${file}:${line}` }, log, read);
    if (answer) answers.set(answer.question_id, answer.text);
  }
  return answers;
}
