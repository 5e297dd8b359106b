import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import type { Estimate } from '../../engine/runs/evaluation/plan.ts';
import { refresh } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { closeDialog } from '../state/overlays.ts';
import { allSaved } from '../state/saving.ts';
import { pause } from '../state/timing.ts';
import { useAction } from '../state/use-action.ts';
import { Failure } from '../widgets/Messages.tsx';
import { Modal } from '../widgets/Modal.tsx';

const TYPING_PAUSE_MS = 200;

interface Props<Request> {
  title: string;
  verb: string;
  request: Request;
  /** What the run would cost, shown before it can start. */
  estimate?(request: Request): Promise<Estimate & { runs?: number }>;
  /** Returns the run to show. */
  start(request: Request): Promise<number>;
  children: ReactNode;
}

export function RunForm<Request>({ title, verb, request, estimate, start, children }: Props<Request>): ReactNode {
  const estimating = useQuery({
    queryKey: ['estimate', title, request],
    queryFn: async ({ signal }) => {
      await pause(TYPING_PAUSE_MS, signal);
      return estimate?.(request);
    },
    enabled: estimate !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const starting = useAction({
    mutationFn: () => allSaved().then(() => start(request)),
    onSuccess: (run) => {
      refresh('runs');
      useNavigation.setState({ screen: 'Runs', run });
      closeDialog();
    },
  });
  const cost = estimating.data;
  return (
    <Modal title={title} size="medium">
      <form className="form" onSubmit={() => starting.mutate()}>
        {children}
        {cost?.warnings.map((warning) => (
          <p key={warning} className="remark flush warning">
            {warning}
          </p>
        ))}
        <Failure error={estimating.error ?? starting.error} />
        <footer>
          <output className="grow" aria-busy={estimating.isFetching}>
            {cost &&
              `${(cost.runs ?? 1) > 1 ? `${cost.runs} runs on ` : ''}${count(cost.problems, 'problem')}; at most ${count(cost.calls, 'call')}.`}
          </output>
          <button
            type="submit"
            className="primary"
            disabled={starting.isPending || (estimate && (!cost || estimating.isPlaceholderData))}
          >
            {verb}
          </button>
        </footer>
      </form>
    </Modal>
  );
}
