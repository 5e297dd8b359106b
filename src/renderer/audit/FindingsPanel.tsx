import type { ReactNode } from 'react';
import { SEVERITIES } from '../../core/audit/kinds.ts';
import { count } from '../../core/common/numbers.ts';
import type { StoredProblem } from '../../engine/problems/problems.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { LinkButton } from '../widgets/Buttons.tsx';
import { Failure } from '../widgets/Messages.tsx';
import { FindingRow } from './FindingRow.tsx';
import { type ProblemAudit, useFindings } from './queries.ts';
import { Repairs } from './Repairs.tsx';

export function FindingsPanel({ problem }: { problem: StoredProblem }): ReactNode {
  const { data, error, isFetching } = useFindings(problem);
  if (!data) return error ? <Failure error={error} /> : <p className="panel-note">Checking…</p>;
  const open = data.findings.filter(({ dismissed }) => !dismissed);
  const [gravest, ...others] = open.map((finding) => (
    <FindingRow key={finding.code} problem={problem.key} finding={finding} />
  ));
  const dismissed = data.findings.filter((finding) => finding.dismissed);
  return (
    <div className="findings" aria-busy={isFetching}>
      {gravest ? (
        <>
          <ul aria-label="Gravest finding">{gravest}</ul>
          {open.some(({ severity }) => severity !== 'note') && <Repairs problem={problem} />}
          {others.length > 0 && <ul aria-label="Other findings">{others}</ul>}
        </>
      ) : (
        <p className="panel-note">No open findings. They are checked again as you edit.</p>
      )}
      {dismissed.length > 0 && (
        <ul aria-label="Dismissed findings">
          {dismissed.map((finding) => (
            <FindingRow key={finding.code} problem={problem.key} finding={finding} />
          ))}
        </ul>
      )}
      <div className="row panel-tools">
        <Twins problem={problem} twins={data.twins} />
      </div>
    </div>
  );
}

/** The list shows one data set at a time. */
function Twins({ problem, twins }: { problem: StoredProblem; twins: ProblemAudit['twins'] }): ReactNode {
  const current = useNavigation((state) => state.dataset);
  return [...Map.groupBy(twins, ({ dataset }) => dataset)].map(([dataset, own]) => {
    const keys = own.map(({ key }) => key);
    const show = (): void =>
      showProblems(dataset, `Twins of ${problem.id}`, dataset === current ? [problem.key, ...keys] : keys, keys[0]);
    return (
      <LinkButton key={dataset} onClick={show}>
        Show {count(own.length, 'twin')}
        {dataset === current ? '' : ` in ${dataset}`}
      </LinkButton>
    );
  });
}

/** What the panel's tab shows. */
export function FindingsSummary({ problem }: { problem: StoredProblem }): ReactNode {
  const { data, error, isFetching } = useFindings(problem);
  const open = data?.findings.filter(({ dismissed }) => !dismissed) ?? [];
  const gravest = SEVERITIES.find((severity) => open.some((finding) => finding.severity === severity));
  const text = gravest ? count(open.filter(({ severity }) => severity === gravest).length, gravest) : 'None';
  return (
    <span className={`summary findings-summary gravest-${gravest}`} aria-busy={isFetching} data-testid="findings">
      <small>Findings</small>
      <strong>{data ? text : error ? 'Failed' : '…'}</strong>
    </span>
  );
}
