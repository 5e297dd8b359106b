import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { outcomeOf } from '../src/core/grading/outcome.ts';
import { answerKey } from '../src/core/grading/value.ts';
import { programFromProof } from '../src/core/programs/from-proof.ts';
import { operandsOf } from '../src/core/programs/loading.ts';
import { faultOfProgram } from '../src/core/programs/run.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { solve } from '../src/core/solver/solve.ts';
import { readFields } from '../src/engine/datasets/formats/fields.ts';
import { formalizeRecord } from '../src/engine/datasets/formats/pgps9k/formalize.ts';
import { clausesOf, recordSchema } from '../src/engine/datasets/formats/pgps9k/layout.ts';
import type { Figure } from './figure.ts';
import { shareOf } from './share.ts';

export async function benchPrograms(data: string): Promise<Figure[]> {
  const file = JSON.parse(readFileSync(join(data, 'pgps9k/PGPS9K/test.json'), 'utf8'));
  const problems = Object.values(file).map((json) => {
    const record = readFields(recordSchema, json);
    const [key, operands] = [
      answerKey({ choices: record.choices, value: record.answer }),
      operandsOf(record.text, clausesOf(record)),
    ];
    const verdict = solve(solverInput(formalizeRecord(record, []).formalization));
    const works = (expression = ''): boolean => !faultOfProgram({ expression, ...operands }, key);
    return {
      runs: works(record.expression),
      isProved: outcomeOf(verdict, key) === 'right',
      isMade: works(programFromProof(verdict, operands)),
    };
  });
  return [
    shareOf("PGPS9K's published programs that run to their key", problems, ({ runs }) => runs, 0.96),
    shareOf(
      'Proved problems whose proof gives a working program',
      problems.filter(({ isProved }) => isProved),
      ({ isMade }) => isMade,
      0.7,
    ),
  ];
}
