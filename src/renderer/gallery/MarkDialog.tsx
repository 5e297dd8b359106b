import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { APPROVED_STATES, type ReviewState, stateName } from '../../core/problem/review.ts';
import { ReasonDialog } from '../review/ExcludeDialog.tsx';
import { closeDialog } from '../state/overlays.ts';
import { FormDialog } from '../widgets/Form.tsx';
import { markTiles } from './marking.ts';

export function MarkDialog({ state, keys, unseen }: { state: ReviewState; keys: number[]; unseen: number }): ReactNode {
  const problems = count(keys.length, 'problem');
  if (state === 'excluded')
    return (
      <ReasonDialog
        title={`Exclude ${problems}`}
        verb="Exclude"
        onExclude={(reason) => markTiles(keys, { state, reason })}
      />
    );
  const submit = (): void => {
    closeDialog();
    markTiles(keys, { state, reason: '' });
  };
  return (
    <FormDialog title={`Mark ${problems} ${stateName(state)}`} verb="Mark them all" action={{ submit }}>
      <p>
        {`${unseen.toLocaleString('en-US')} of them ${unseen === 1 ? 'has' : 'have'} not been on screen. `}
        {APPROVED_STATES.includes(state) &&
          'An approval closes their gaps, so a release calls the proved ones verified.'}
      </p>
    </FormDialog>
  );
}
