import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import { splitPointNames } from '../../src/core/language/names.ts';
import type { SolverInput } from '../../src/core/solver/verdict.ts';

export interface Case {
  id: string;
  text: string;
  input: SolverInput;
  key: AnswerKey;
}

interface Diagram {
  point_positions: Record<string, [number, number]> | '';
  line_instances: string[];
  circle_instances: string[];
}

const readJson = <Shape>(...path: string[]): Shape => JSON.parse(readFileSync(join(...path), 'utf8')) as Shape;

function inputOf(diagram: Diagram, literals: string[]): SolverInput {
  const points = Object.entries(diagram.point_positions || {}).map(([name, [x, y]]) => ({ name, x, y }));
  const names = points.map(({ name }) => name);
  const lines = diagram.line_instances.map((joined) => splitPointNames(joined, names, 2) as [string, string] | null);
  return {
    literals,
    points,
    lines: lines.filter((line) => line !== null),
    circles: diagram.circle_instances.filter(Boolean),
  };
}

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
      const forms = readJson<Diagram & { diagram_logic_form: string[]; dissolved_text_logic_form: string[] }>(
        folder,
        id,
        'logic_form.json',
      );
      const choiceValues = data.precise_value.map((value) => (typeof value === 'number' ? value : null));
      return {
        id,
        text: data.problem_text,
        input: inputOf(forms, [...forms.diagram_logic_form, ...forms.dissolved_text_logic_form]),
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
  const forms = readJson<Record<string, Diagram & { logic_forms_aligned?: string[] }>>(
    dataFolder,
    'autogps',
    `pgps9k_${formalizer}_alignment.json`,
  );
  return Object.entries(problems).flatMap(([name, { text, answer, choices }]) => {
    const id = name.replace('prob_', '');
    const form = forms[id];
    const key = { choices: choices.map(String), choiceValues: choices, answer: null, value: Number(answer) };
    return form ? [{ id, text, input: inputOf(form, form.logic_forms_aligned ?? []), key }] : [];
  });
}
