import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { Removal } from '../../engine/housekeeping/removal-plan.ts';
import type { RemovalReport } from '../../engine/housekeeping/remove.ts';
import { api, queries, useRoute } from '../state/api.ts';
import { neighbour } from '../state/catalog.ts';
import { useNavigation } from '../state/navigation.ts';
import { closeDialog, notify } from '../state/overlays.ts';
import { forgetProblems } from '../state/problem-loader.ts';
import { useJob } from '../state/use-job.ts';
import { Button } from '../widgets/Buttons.tsx';
import { FormDialog } from '../widgets/Form.tsx';

/** Lists what would be removed, and asks before removing it. */
export function RemoveDialog({ removal }: { removal: Removal }): ReactNode {
  const job = useJob<RemovalReport>(() => api.housekeeping.remove.mutate(removal));
  const { data: plan, error } = useRoute('removal', api.housekeeping.planRemoval, removal, {
    // The plan is not fetched again once the removal has begun, since its subject may be gone.
    enabled: !job.isBusy && !job.result,
    gcTime: 0,
  });
  const [next] = useState(() => neighbour(1) ?? neighbour(-1) ?? null);
  const done = job.result;
  useEffect(() => {
    if (!done) return;
    if ('dataset' in removal && removal.forms === undefined && removal.problem !== undefined)
      useNavigation.setState({ problem: next });
    void forgetProblems();
    // The dialog closes last, or the window would report that someone else has removed the data set.
    void queries.invalidateQueries({ queryKey: ['datasets'] }).then(closeDialog);
    notify([`Removed ${done.subject}. The backup taken just before can bring it back.`, ...done.notes].join(' '));
  }, [done, removal, next]);

  return (
    <FormDialog
      title={plan ? `Remove ${plan.subject}?` : 'Remove'}
      verb="Remove"
      action={{ ...job, error: job.error || (!job.isBusy && !done && error) }}
      isReady={plan !== undefined && !done}
      footer={
        <>
          {!job.running && <span className="hint grow">A backup is taken first, and kept for 30 days.</span>}
          <Button onClick={closeDialog}>Keep it</Button>
        </>
      }
    >
      {plan && <Consequences title="What goes with it" lines={plan.goes} />}
      {plan && <Consequences title="What stays" lines={plan.stays} />}
    </FormDialog>
  );
}

function Consequences({ title, lines }: { title: string; lines: string[] }): ReactNode {
  return (
    lines.length > 0 && (
      <section className="consequences">
        <h3>{title}</h3>
        <ul>
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </section>
    )
  );
}
