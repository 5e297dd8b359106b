import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import type { SolverInput } from '../../src/core/solver/verdict.ts';
import { readFigure, readLogicForm } from '../../src/engine/datasets/formats/geometry3k/logic-form.ts';
import type { JsonObject } from '../../src/engine/datasets/formats/json.ts';

export interface Case {
  id: string;
  text: string;
  input: SolverInput;
  key: AnswerKey;
}

export const readJson = <Shape>(...path: string[]): Shape => JSON.parse(readFileSync(join(...path), 'utf8')) as Shape;

/** With the ground-truth formalization. */
export function geometry3kCases(dataFolder: string, split: 'train' | 'val'): Case[] {
  const folder = join(dataFolder, 'geometry3k', split);
  return readdirSync(folder)
    .sort((a, b) => Number(a) - Number(b))
    .map((id) => {
      const data = readJson<{ problem_text: string; choices: string[]; precise_value: unknown[]; answer: string }>(
        folder,
        id,
        'data.json',
      );
      const { formalization } = readLogicForm(readJson(folder, id, 'logic_form.json'));
      const choiceValues = data.precise_value.map((value) => (typeof value === 'number' ? value : null));
      return {
        id,
        text: data.problem_text,
        input: solverInput(formalization),
        key: { choices: data.choices, choiceValues, answer: data.answer, value: null },
      };
    });
}

export type Formalizer = 'gpt4o' | 'internvl3' | 'qwen25vl32b';

/** With one model's formalization. The key comes from PGPS9K itself, since some of AutoGPS's letters are wrong. */
export function pgps9kCases(dataFolder: string, formalizer: Formalizer): Case[] {
  const problems = readJson<Record<string, { text: string; answer: string; choices: number[] }>>(
    dataFolder,
    'pgps9k',
    'PGPS9K',
    'test.json',
  );
  const forms = readJson<Record<string, JsonObject & { logic_forms_aligned?: string[] }>>(
    dataFolder,
    'autogps',
    `pgps9k_${formalizer}_alignment.json`,
  );
  return Object.entries(problems).flatMap(([name, { text, answer, choices }]) => {
    const id = name.replace('prob_', '');
    const form = forms[id];
    const key = { choices: choices.map(String), choiceValues: choices, answer: null, value: Number(answer) };
    return form
      ? [
          {
            id,
            text,
            input: { ...solverInput(readFigure(form).figure), literals: form.logic_forms_aligned ?? [] },
            key,
          },
        ]
      : [];
  });
}

/** JGEX's theorems, each as a statement to prove. */
export function jgexInputs(dataFolder: string): SolverInput[] {
  const rows = readFileSync(join(dataFolder, 'jgex', 'problems.jsonl'), 'utf8')
    .trim()
    .split('\n');
  return rows.map((row) => {
    const { literals, lines, circles, points } = JSON.parse(row) as Omit<SolverInput, 'points'> & {
      points: Record<string, [number, number]>;
    };
    return { literals, lines, circles, points: Object.entries(points).map(([name, [x, y]]) => ({ name, x, y })) };
  });
}
