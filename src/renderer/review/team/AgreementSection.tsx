import type { ReactNode } from 'react';
import { count, score } from '../../../core/common/numbers.ts';
import { annotatorOf } from '../../../core/problem/parts.ts';
import type { PairAgreement } from '../../../engine/review/agreement.ts';
import { api, useRoute } from '../../state/api.ts';
import { showProblems } from '../../state/navigation.ts';
import { BadItems } from '../../widgets/BadItems.tsx';
import { ItemButton } from '../../widgets/Buttons.tsx';
import { Failure } from '../../widgets/Messages.tsx';
import { StateIcon } from '../ReviewBar.tsx';
import { compareAligned } from './Annotations.tsx';

const WORST_SHOWN = 8;

export function AgreementSection({ dataset }: { dataset: string }): ReactNode {
  const { data, error } = useRoute('agreement', api.team.agreement, dataset, { refetchOnMount: 'always' });
  const open = ({ key, second }: PairAgreement): void => {
    compareAligned(second);
    showProblems(dataset, 'Annotated twice, worst first', [...new Set(data?.pairs.map((pair) => pair.key))], key);
  };
  return (
    <section>
      <h2>Agreement</h2>
      <Failure error={error} />
      <BadItems title="Not compared" items={data?.failed} />
      {data?.mean === null && data.failed.length === 0 && (
        <p className="hint">
          No problem is annotated twice. In blind mode (Shift+B) a second annotator starts from the bare image.
        </p>
      )}
      {data && data.mean !== null && (
        <>
          <p>
            Mean aligned Jaccard <strong data-testid="agreement">{score(data.mean, 3)}</strong> over{' '}
            {count(data.pairs.length, 'pair')}. The worst:
          </p>
          <ul className="worst-pairs" aria-label="Worst agreement">
            {data.pairs.slice(0, WORST_SHOWN).map((pair) => (
              <li key={`${pair.key} ${pair.first} ${pair.second}`}>
                <ItemButton onClick={() => open(pair)}>
                  <StateIcon state={pair.review} isNamed />
                  <strong>{pair.id}</strong>
                  <span className="muted grow">{`${annotatorOf(pair.first)} and ${annotatorOf(pair.second)}`}</span>
                  <span className="figure">{score(pair.jaccard)}</span>
                </ItemButton>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
