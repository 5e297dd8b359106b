import { SOURCE } from '../../../core/problem/formalization.ts';
import { scoringOf } from '../../../core/runs/evaluation/scoring.ts';
import { RUN_COMMANDS } from '../../../core/runs/options.ts';
import type { Workspace } from '../../store/workspace.ts';
import { profilesInRole } from '../kind.ts';
import { kindOf, pinnedOf } from '../kinds.ts';
import { evaluationsOf } from '../results.ts';
import type { RunCommand } from './plan.ts';
import type { Experiment } from './records.ts';

/** The command and the options that repeat an experiment, with its prompts, policies and models as they were. */
export function commandOf(workspace: Workspace, experiment: Experiment): RunCommand {
  const { kind: command, runs, title, setting, notes, paper, datasets } = experiment;
  const named = { title: title === setting ? undefined : title, notes: notes || undefined, pinned: pinnedOf(runs) };
  // The endpoints go by name, since the roles may have been given to other endpoints since.
  const [reasoner, formalizer, reflector] = (['reasoner', 'formalizer', 'reflector'] as const).map((role) =>
    profilesInRole(runs, role),
  );
  // Grading again changes the runs, so their scoring goes before what the experiment began with.
  const scoring = evaluationsOf(runs).map(({ config }) => scoringOf(config.method))[0];
  const options = paper
    ? // A paper that has no `given` is from the time when that meant `source` for every result.
      { given: [SOURCE], ...paper, dataset: datasets, reasoner, formalizer }
    : {
        ...runs[0].config,
        ...{ reasoner: reasoner?.[0], formalizer: formalizer?.[0], repeats: runs.length },
        ...kindOf(runs[0]).repeat?.(runs, workspace),
      };
  const all = Object.entries({ ...options, reflector: reflector?.[0], ...scoring, ...named });
  return { command, options: Object.fromEntries(all.filter(([name]) => name in RUN_COMMANDS[command].schema.shape)) };
}
