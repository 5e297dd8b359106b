import type { ReactNode } from 'react';
import { uniqueBy } from '../../../core/common/lists.ts';
import type { ProofStep } from '../../../core/solver/verdict.ts';
import { pointing } from '../../state/editor.ts';
import { Button } from '../../widgets/Buttons.tsx';
import { Formula } from '../../widgets/Formula.tsx';

export function ProofSteps({ proof }: { proof: ProofStep[] }): ReactNode {
  return (
    <ol className="proof" aria-label="Proof">
      {proof.map((step) => (
        <Step key={step.number} step={step} />
      ))}
    </ol>
  );
}

function Step({ step: { number, kind, theorem, premises, conclusion, parts } }: { step: ProofStep }): ReactNode {
  const distinct = uniqueBy(premises, ({ text }) => text);
  return (
    <li>
      <Button className="item step" {...pointing(() => parts)}>
        <span className="step-number">{number}</span>
        <span className="grow">
          <span className="conclusion">
            <Formula {...conclusion} />
          </span>
          <span className="reason">
            <b>{theorem}</b>
            {kind === 'diagram' && <span className="badge note">read from the diagram</span>}
            {kind === 'added' && <span className="badge note">added by the solver</span>}
            {distinct.map(({ step, text, latex }) => (
              <span key={text} className="premise" title={text}>
                {step === undefined ? <Formula latex={latex} text={text} /> : `step ${step}`}
              </span>
            ))}
          </span>
        </span>
      </Button>
    </li>
  );
}
