import { posix } from 'node:path';
import { z } from 'zod';
import { digitsOf } from '../../../../core/grading/written-number.ts';
import { printMath } from '../../../../core/language/math.ts';
import { parseQuantity } from '../../../../core/language/parse.ts';
import { formalizeConditions } from '../../../../core/parsers/conditions/formalize.ts';
import { fromSympy, sympyValue } from '../../../../core/parsers/conditions/sympy.ts';
import { DEFAULT_SPLIT, type Problem } from '../../../../core/problem/problem.ts';
import { headText, readText, resolveFrom, stemOf } from '../../source/source.ts';

import * as field from '../fields.ts';
import { bareProblem } from '../images/read.ts';
import { parseRecord } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { IncomingProblem, ProblemReader } from '../reader.ts';

const recordSchema = z.object({
  problem_id: field.requiredName,
  source: field.name,
  problem_level: field.number,
  problem_text_en: field.question,
  problem_text_cn: field.question,
  problem_img: field.name,
  construction_cdl: field.texts,
  text_cdl: field.texts,
  image_cdl: field.texts,
  goal_cdl: field.text,
  problem_answer: field.name,
});

const PROBLEM_FILE = /(?:^|\/)\d+\.json$/i;

export const formalGeoReader: ProblemReader = {
  format: 'formalgeo7k',
  label: 'FormalGeo7K',

  async find(source) {
    const numbered = source.files.filter((path) => PROBLEM_FILE.test(path) || source.files.length === 1);
    const folders = [...Map.groupBy(numbered, posix.dirname).values()];
    const found: string[][] = [];
    for (const files of folders) {
      const heads = await Promise.all(files.slice(0, 5).map((path) => headText(source, path)));
      if (heads.some((head) => /^\s*\{/.test(head) && head.includes('"construction_cdl"'))) found.push(files);
    }
    return found.flat();
  },

  async read(source, found) {
    const entries = found.map((file) => ({
      file,
      id: stemOf(file),
      load: async () => readFormalGeoProblem(await readText(source, file, LIMITS.recordBytes), file),
    }));
    return { source, entries };
  },
};

export function readFormalGeoProblem(json: string, file: string): IncomingProblem {
  const record = field.readFields(recordSchema, parseRecord(json));
  const { formalization, unread } = formalizeConditions({
    construction: record.construction_cdl,
    text: record.text_cdl,
    image: record.image_cdl,
    goal: record.goal_cdl,
  });
  // A statement to prove has the answer 0, which is no key.
  const hasKey = record.problem_answer !== '' && /^\s*Value/.test(record.goal_cdl);
  const key = hasKey ? keyOf(record.problem_answer) : { value: null };
  if (hasKey && key.value === null)
    unread.push(`The answer ${record.problem_answer} is not read as a real number, so the problem has no key.`);
  const { problem } = bareProblem(record.problem_id, DEFAULT_SPLIT, record.problem_text_en || record.problem_text_cn);
  const twin = /^Geometry3k-(\d+)$/i.exec(record.source)?.[1];
  return {
    problem: { ...problem, ...key, level: record.problem_level ?? undefined },
    formalization,
    json: { record: json },
    image: record.problem_img
      ? resolveFrom(posix.join(posix.dirname(file), '..', 'diagrams'), record.problem_img)
      : null,
    flags: unread.map((message) => ({ kind: 'unread-clause', message })),
    idIn: { geometry3k: twin },
  };
}

function keyOf(answer: string): Pick<Problem, 'value' | 'valueText'> {
  const term = /sin|cos|tan/.test(answer) ? null : parseQuantity(fromSympy(answer));
  return { value: sympyValue(answer), ...(term && digitsOf(printMath(term).latex)) };
}
