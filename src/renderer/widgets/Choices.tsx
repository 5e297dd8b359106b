import type { ReactNode } from 'react';
import { decimal } from '../../core/common/numbers.ts';
import type { AnswerKey } from '../../core/grading/value.ts';
import { choiceIndex, choiceLetter } from '../../core/problem/fields.ts';
import { Prose } from './Formula.tsx';

export function Choices({ problem }: { problem: AnswerKey }): ReactNode {
  const choices = problem.choices.map((text, index) => ({ text, letter: choiceLetter(index) }));
  const key = choices[choiceIndex(problem.answer)];
  return (
    <ul className="choices" aria-label="Choices">
      {choices.map((choice) => (
        <li
          key={choice.letter}
          className={choice === key ? 'key' : undefined}
          title={choice === key ? 'The answer key' : undefined}
        >
          <b>{choice.letter}</b>
          <span>
            <Prose text={choice.text} />
          </span>
        </li>
      ))}
      {!key && problem.value !== null && (
        <li className="key">
          <b>Key</b>
          {decimal(problem.value)}
        </li>
      )}
    </ul>
  );
}
