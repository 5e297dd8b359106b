import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../src/core/common/numbers.ts';
import { type AnswerKey, answerKey, goldValue } from '../src/core/grading/value.ts';
import { readDiagram } from '../src/engine/vision/task.ts';
import type { Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { type Answer, endToEndWithDoubts, isRight, isWrong } from './vision/score.ts';

export interface MathVCase extends AnswerKey {
  id: string;
  text: string;
  image: string;
}

interface Published {
  id: string;
  question: string;
  options: string[];
  answer: string;
  image: string;
}

type Part = 'development' | 'set aside';

/** The share of the numeric keys set aside that must be proved. */
const TARGET = 0.27;
/** The share of the answers without a doubt that may be wrong. */
const MOST_WRONG = 0.02;

/** Contest problems from image and question. The third that is set aside runs only with `GEOFORM_SET_ASIDE=1`. */
export async function benchMathV(data: string): Promise<Figure[]> {
  const parts: Part[] = process.env.GEOFORM_SET_ASIDE ? ['development', 'set aside'] : ['development'];
  const figures: Figure[] = [];
  for (const part of parts) {
    const answers: (Answer & { id: string })[] = [];
    for (const each of mathVCases(data, part))
      answers.push({
        id: each.id,
        ...endToEndWithDoubts(await readDiagram({ bytes: readFileSync(each.image) }), each),
      });
    const target = part === 'set aside' ? TARGET : undefined;
    figures.push(
      shareOf(`MATH-V, ${part}: numeric keys proved`, answers, isRight, target),
      shareOf('… another value proved', answers, isWrong),
      ...doubtFigures(answers.filter((each) => isRight(each) || isWrong(each))),
    );
  }
  return figures;
}

function doubtFigures(proved: readonly (Answer & { id: string })[]): Figure[] {
  const sure = proved.filter(({ doubts }) => doubts.length === 0);
  const ids = sure.filter(isWrong).map(({ id }) => id);
  const wrong = shareOf('… wrong, of those', sure, isWrong);
  return [
    shareOf('… answers without a doubt', proved, (each) => sure.includes(each)),
    {
      ...wrong,
      ours: ids.length > 0 ? `${wrong.ours}: ${ids.join(', ')}` : wrong.ours,
      target: { text: `≤ ${percent(MOST_WRONG)}`, met: ids.length <= MOST_WRONG * sure.length },
    },
  ];
}

/** The problems whose key is a number. Those whose id is divisible by 3 are set aside. */
export function mathVCases(data: string, part: Part): MathVCase[] {
  const root = join(data, 'math-v');
  return readFileSync(join(root, 'data', 'test.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line): Published => JSON.parse(line))
    .filter(({ id }) => (Number(id) % 3 === 0) === (part === 'set aside'))
    .map(({ id, question, options, answer, image }) => ({
      id,
      text: question,
      image: join(root, image),
      ...answerKey(options.length > 0 ? { choices: options, answer } : { value: answer }),
    }))
    .filter((each) => goldValue(each) !== null);
}
