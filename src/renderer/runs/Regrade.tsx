import { useIsMutating } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { canGuess, type ScoredMethod, type Scoring, scoringOf } from '../../core/runs/evaluation/scoring.ts';
import { optionsOf, type RunOption, scoringSchema } from '../../core/runs/options.ts';
import type { Run } from '../../engine/runs/results.ts';
import { api, queries } from '../state/api.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { useAction } from '../state/use-action.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';
import { useForm } from '../widgets/Fields.tsx';

const SCORING_OPTIONS = optionsOf(scoringSchema) as (RunOption & { name: keyof Scoring })[];

/** Until the new figures have arrived. */
export function useIsRegrading(experiment: number): boolean {
  return useIsMutating({ mutationKey: ['regrade', experiment] }) > 0;
}

/** Grades a whole experiment again. It shows once the runs have stopped, if they have a choice of how they are scored. */
export function Regrade({ experiment, runs }: { experiment: number; runs: Run[] }): ReactNode {
  const methods = runs.flatMap(({ config }) => ('method' in config ? config.method : []));
  const isRunning = runs.some(({ status }) => status === 'running');
  return methods.length > 0 && !isRunning && <ScoringForm experiment={experiment} methods={methods} />;
}

function ScoringForm({ experiment, methods }: { experiment: number; methods: ScoredMethod[] }): ReactNode {
  const [scoring, change] = useForm(scoringOf(methods[0] as ScoredMethod));
  const isBusy = useIsRegrading(experiment);
  const regrade = useAction({
    mutationKey: ['regrade', experiment],
    mutationFn: async () => {
      const changed = await api.evaluation.regrade.mutate({ run: experiment, ...scoring });
      const outdated = ['runs', 'run', 'report', 'compare', 'inspect'];
      await Promise.all(outdated.map((name) => queries.invalidateQueries({ queryKey: [name] })));
      notify(`Graded again without new calls: ${count(changed, 'outcome')} changed.`);
    },
    onError: notifyError,
  });
  const matters = { rule: true, measure: methods.some(({ samples }) => samples > 1), unsolved: methods.some(canGuess) };
  return (
    <>
      {SCORING_OPTIONS.filter(({ name }) => matters[name]).map(({ name, title, choices = [], names }) => (
        <Choose
          key={name}
          label={title}
          options={choices}
          nameOf={(choice) => names?.[choice] ?? choice}
          value={scoring[name]}
          onChange={(choice) => change({ [name]: choice })}
        />
      ))}
      <Button disabled={isBusy} onClick={() => regrade.mutate()}>
        {isBusy ? 'Grading…' : 'Grade again'}
      </Button>
    </>
  );
}
