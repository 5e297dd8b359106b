import { type Command, Option } from 'commander';
import { FINDING_KIND_NAMES, FINDING_KINDS, type FindingKind, SEVERITIES, type Severity } from '../core/audit/kinds.ts';
import { count } from '../core/common/numbers.ts';
import { WORKING } from '../core/problem/formalization.ts';
import type { Engine } from '../engine/api/engine.ts';
import { bySuspicion } from '../engine/curation/audits.ts';
import { dismissFinding, restoreFinding } from '../engine/curation/findings.ts';
import { AUDIT_JOB, type AuditReport, readDiagramsOf } from '../engine/curation/job.ts';
import { findingsOfForms, type ListedFinding, storedFindings } from '../engine/curation/listing.ts';
import { refreshProblems } from '../engine/curation/refresh.ts';
import { Batch } from '../engine/problems/batch.ts';
import { requireDataset } from '../engine/problems/datasets.ts';
import { requireFormalizationName } from '../engine/problems/formalizations.ts';
import { problemKeys } from '../engine/problems/problems.ts';
import { addCleanCommands } from './clean.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { addEvidenceCommand } from './evidence.ts';
import { runJob } from './open-engine.ts';
import { inWorkspace, someOf, wholeNumber } from './options.ts';
import { printBadItems, printJson, printResult, printTable, reportFailures } from './output.ts';
import { addRepairCommands } from './repairs.ts';

interface AuditOptions extends ProblemOptions {
  forms: string;
  jobs?: number;
  readDiagrams?: true;
  severity: Severity;
  kind?: FindingKind[];
  dismissed?: true;
  summary?: true;
}

interface FindingsOptions extends ProblemOptions {
  dismiss?: string;
  reason?: string;
  restore?: string;
}

export function addAuditCommands(program: Command): void {
  inWorkspace(program.command('audit').argument('<name>'))
    .description('look for wrong labels, keys and duplicates; prints the findings, the most suspicious problem first')
    .option('--split <split>')
    .option('--read-diagrams', 'run the diagram parser on the images that it has not read')
    .option('--forms <forms>', 'audit another formalization; its findings are not stored', WORKING)
    .addOption(
      new Option('--severity <least>', 'print only findings this grave or more').choices(SEVERITIES).default('note'),
    )
    .option('--kind <kinds>', 'print only these kinds', someOf(FINDING_KIND_NAMES))
    .option('--dismissed', 'print dismissed findings too')
    .addOption(
      new Option('--summary', 'print only the counts by kind').conflicts(['forms', 'kind', 'severity', 'dismissed']),
    )
    .option('--jobs <n>', 'worker threads', wholeNumber(1, 256))
    .withEngine(audit);

  onProblem(program.command('findings'))
    .description("list one problem's findings; dismiss or restore one")
    .addOption(new Option('--dismiss <code>', 'until its evidence changes; needs --reason').conflicts('restore'))
    .option('--reason <text>')
    .option('--restore <code>', 'take a dismissal back')
    .withProblem(async ({ workspace, livePool, author }, { key }, options: FindingsOptions) => {
      await refreshProblems({ workspace, pool: livePool }, [key]);
      if (options.dismiss !== undefined) dismissFinding(workspace, key, options.dismiss, options.reason ?? '', author);
      if (options.restore !== undefined) restoreFinding(workspace, key, options.restore);
      const findings = [...storedFindings(workspace, [key])];
      for (const finding of findings) printFinding(finding, options.json);
      if (findings.length === 0) console.error('No findings.');
    });

  addEvidenceCommand(program);
  addRepairCommands(program);
  addCleanCommands(program);
}

async function audit(engine: Engine, name: string, options: AuditOptions): Promise<void> {
  const { split, forms, readDiagrams, json } = options;
  const isWanted = ({ kind, severity, dismissed }: ListedFinding): boolean =>
    SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(options.severity) &&
    (options.kind?.includes(kind) ?? true) &&
    (!dismissed || options.dismissed === true);

  const { workspace, batchPool: pool } = engine;
  const dataset = requireDataset(workspace, name);
  if (forms !== WORKING) {
    requireFormalizationName(workspace, dataset, forms);
    const context = { workspace, pool };
    const batch = new Batch(context);
    const unread = await readDiagramsOf(context, readDiagrams ? problemKeys(workspace, dataset, split) : [], batch);
    for await (const finding of findingsOfForms(context, batch, dataset, forms, split)) {
      if (isWanted(finding)) printFinding(finding, json);
    }
    return printUnchecked({ unread, failed: batch.failed });
  }
  const report = await runJob(engine, AUDIT_JOB, { dataset: name, split, readDiagrams });
  for (const finding of storedFindings(workspace, options.summary ? [] : bySuspicion(workspace, dataset, split))) {
    if (isWanted(finding)) printFinding(finding, json);
  }
  if (options.summary) (json ? printJson : printKinds)(report);
  printUnchecked(report);
  const { error, warning } = report.gravest;
  console.error(
    `Of ${count(report.problems, 'problem')}, ${error} with an error and ${warning} more with a warning. ${report.checked} new or changed.`,
  );
}

function printUnchecked({ unread, failed }: Pick<AuditReport, 'unread' | 'failed'>): void {
  printBadItems('Checked without the diagram', unread);
  reportFailures('Not fully checked', failed);
}

function printFinding(finding: ListedFinding, json: boolean | undefined): void {
  const { split, id, severity, kind, code, message, dismissed } = finding;
  const note = dismissed ? ` [dismissed by ${dismissed.author}: ${dismissed.reason}]` : '';
  printResult(json, finding, `${split}/${id}  ${severity}  ${kind}  ${code}  ${message}${note}`);
}

function printKinds({ kinds }: AuditReport): void {
  printTable(
    ['severity', 'kind', 'problems', 'findings', ''],
    kinds.map(({ severity, kind, problems, findings }) => [
      severity,
      kind,
      problems,
      findings,
      FINDING_KINDS[kind].label,
    ]),
  );
}
