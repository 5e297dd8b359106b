import { type ReactNode, useMemo } from 'react';
import type { ProblemPage } from '../../../core/narration/page.ts';
import { asPlainText, type Prose } from '../../../core/narration/prose.ts';
import { type ToldStep, tell } from '../../../core/narration/tell.ts';
import type { ProofStep } from '../../../core/solver/verdict.ts';
import { pointing } from '../../state/editor.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Formula } from '../../widgets/Formula.tsx';

const BADGES: Partial<Record<ProofStep['kind'], string>> = {
  diagram: 'read from the diagram',
  added: 'added by the solver',
};

export function ProofSteps({ proof, page }: { proof: ProofStep[]; page?: ProblemPage }): ReactNode {
  const { opening, steps } = useMemo(() => tell({ proof }, page), [proof, page]);
  return (
    <>
      {opening.map((paragraph) => (
        <p key={asPlainText(paragraph)} className="proof-opening">
          <Sentences prose={paragraph} />
        </p>
      ))}
      <ol className="proof" aria-label="Proof">
        {steps.map((told, index) => (
          <Step key={told.number} told={told} step={proof[index] as ProofStep} />
        ))}
      </ol>
    </>
  );
}

export function Sentences({ prose }: { prose: Prose }): ReactNode {
  let offset = 0;
  return prose.map((part) => {
    offset += 1;
    return typeof part === 'string' ? part : <Formula key={offset} latex={part.latex} text={part.text} />;
  });
}

function Step({ told, step: { kind, theorem } }: { told: ToldStep; step: ProofStep }): ReactNode {
  const { number, sentences, working, remark, parts } = told;
  return (
    <li>
      <Button className="item step" title={theorem} {...pointing(() => parts)}>
        <span className="step-number">{number}</span>
        <span className="grow">
          <Sentences prose={sentences} /> {BADGES[kind] && <span className="badge note">{BADGES[kind]}</span>}
          {working.map(({ text, latex }) => (
            <span key={text} className="working">
              <Formula latex={latex} text={text} />
            </span>
          ))}
          <Sentences prose={remark} />
        </span>
      </Button>
    </li>
  );
}
