import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { count } from '../../core/common/numbers.ts';
import { type CommandName, callsModels, optionTitle, RUN_COMMANDS } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { api, refresh } from '../state/api.ts';
import { showRun } from '../state/navigation.ts';
import { closeDialog } from '../state/overlays.ts';
import { allSaved } from '../state/saving.ts';
import { pause } from '../state/timing.ts';
import { useSubmit } from '../state/use-action.ts';
import { FormDialog } from '../widgets/Form.tsx';
import { Remarks } from '../widgets/Messages.tsx';

const TYPING_PAUSE_MS = 200;

/** What a dialog that starts an experiment is opened with. */
export interface StartProps {
  command: CommandName;
  dataset: DatasetOverview;
  policy?: string;
  winnerOf?: number;
}

interface Props {
  title: string;
  verb: string;
  command: CommandName;
  options: object;
  children: ReactNode;
}

/** What the runs would cost is shown before they can start. */
export function RunForm({ title, verb, command, options, children }: Props): ReactNode {
  const request = { command, options: { ...options } };
  // The field itself says what is wrong with a number, but it may be folded away or scrolled out of sight.
  const { schema } = RUN_COMMANDS[command];
  const faulty = (schema.safeParse(options).error?.issues ?? [])
    .filter(
      (issue) =>
        ('origin' in issue && /number|int/.test(issue.origin)) || ('expected' in issue && issue.expected === 'int'),
    )
    .map(({ path }) => `“${optionTitle(schema)(path)}”`);
  const hasFault = faulty.length > 0;
  const isFree = !callsModels(command);
  const estimating = useQuery({
    queryKey: ['estimate', request],
    queryFn: async ({ signal }) => {
      await pause(TYPING_PAUSE_MS, signal);
      return api.experiments.estimate.query(request);
    },
    enabled: !isFree && !hasFault,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const cost = hasFault ? undefined : estimating.data;
  const summary =
    cost &&
    `${cost.runs > 1 ? `${cost.runs} runs on ` : ''}${count(cost.problems, 'problem')}; at most ${count(cost.calls, 'call')}.`;
  return (
    <StartForm
      title={title}
      verb={verb}
      start={() => api.experiments.start.mutate(request)}
      error={hasFault ? null : estimating.error}
      isReady={!hasFault && (isFree || (cost !== undefined && !estimating.isPlaceholderData))}
      summary={
        <output className="grow" aria-busy={estimating.isFetching}>
          {hasFault ? `Correct ${[...new Set(faulty)].join(' and ')} to go on.` : summary}
        </output>
      }
    >
      {children}
      <Remarks kind="flush warning" texts={cost?.warnings} />
    </StartForm>
  );
}

interface StartFormProps extends Pick<Props, 'title' | 'verb' | 'children'> {
  /** Returns the run to show. */
  start(): Promise<number>;
  isReady?: boolean;
  error?: Error | null;
  summary?: ReactNode;
}

export function StartForm({ title, verb, start, isReady = true, error, summary, children }: StartFormProps): ReactNode {
  const starting = useSubmit(async () => {
    const run = await allSaved().then(start);
    refresh('runs');
    showRun(run);
    closeDialog();
  });
  const action = { ...starting, error: error ?? starting.error };
  return (
    <FormDialog title={title} size="medium" verb={verb} action={action} isReady={isReady} footer={summary}>
      {children}
    </FormDialog>
  );
}
