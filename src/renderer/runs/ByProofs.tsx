import type { ReactNode } from 'react';
import { api, queries } from '../state/api.ts';
import { notifyError } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';

/** Adds the breakdowns by theorem and by steps to a run. */
export function ByProofs({ run }: { run: number }): ReactNode {
  const summarize = useAction({
    mutationFn: async () => {
      await api.runs.summarizeProofs.mutate(run);
      await queries.invalidateQueries({ queryKey: ['run', run] });
    },
    onError: notifyError,
  });
  return (
    <Button disabled={summarize.isPending} onClick={() => summarize.mutate()}>
      {summarize.isPending ? 'Finding the proofs…' : 'Break down by theorem and steps'}
    </Button>
  );
}
