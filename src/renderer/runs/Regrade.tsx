import { type ReactNode, useState } from 'react';
import { count } from '../../core/common/numbers.ts';
import { GRADING_RULES, type GradingRule } from '../../core/grading/reply.ts';
import { RULE_NAMES } from '../../core/runs/options.ts';
import { api, refresh } from '../state/api.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { Choose } from '../widgets/Choose.tsx';

/** It grades the run's whole experiment. */
export function Regrade({ run, rule: used }: { run: number; rule: GradingRule }): ReactNode {
  const [rule, setRule] = useState(used);
  const regrade = async (): Promise<void> => {
    notify(
      `Graded again without new calls: ${count(await api.evaluation.regrade.mutate({ run, rule }), 'outcome')} changed.`,
    );
    refresh('runs', 'run', 'report', 'compare', 'inspect');
  };
  return (
    <>
      <Choose
        label="Grading rule"
        value={rule}
        options={GRADING_RULES}
        nameOf={(name) => RULE_NAMES[name]}
        onChange={setRule}
      />
      <button type="button" onClick={() => regrade().catch(notifyError)}>
        Grade again
      </button>
    </>
  );
}
