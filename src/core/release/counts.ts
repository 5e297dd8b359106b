import type { Finding } from '../audit/finding.ts';
import { bySeverity, FINDING_KINDS, type FindingKind, type Severity } from '../audit/kinds.ts';
import { count } from '../common/numbers.ts';
import { APPROVED_STATES, REVIEW_STATES, type ReviewState } from '../problem/review.ts';
import { type Candidate, familyOf, kept, OMISSIONS, type Omission } from './selection.ts';

export interface ReleaseCounts {
  source: number;
  released: number;
  splits: { name: string; source: number; released: number }[];
  leftOut: Record<Omission, number>;
  /** Those left out for a finding, by the weightiest one's kind. */
  leftOutByKind: Partial<Record<FindingKind, number>>;
  /** Those that the format cannot take, by the reason. */
  leftOutByFormat: Record<string, number>;
  /** The rest count only what is released. */
  states: Record<ReviewState, number>;
  /** With those whose gaps an approval has closed. */
  verified: number;
  edited: number;
  /** Of the edited, those with a change by cleaning or the diagram parser, and those of them that no reviewer has approved. */
  machineEdited: number;
  machineEditedUnchecked: number;
  moved: number;
  /** By kind, how many problems have an open error or warning. */
  openFindings: { kind: FindingKind; severity: Severity; problems: number }[];
  /** Problems with an unsettled merge conflict, which go out as this workspace has them. */
  conflicts: number;
  /** Problems whose diagram is also in another split of the release. */
  sharedDiagrams: number;
  /** How many proofs there are, if the release was asked for proofs. */
  proofs?: number;
}

export interface Counted extends Candidate {
  sourceSplit: string;
  /** Its question or formalization differs from the source. */
  isEdited: boolean;
  isMachineEdited: boolean;
  isVerified: boolean;
  hasConflict: boolean;
  /** Its open errors and warnings, one of each kind and severity. */
  findings: Pick<Finding, 'kind' | 'severity'>[];
}

export function countRelease(candidates: Counted[]): ReleaseCounts {
  const members = kept(candidates);
  const before = Map.groupBy(candidates, ({ sourceSplit }) => sourceSplit);
  const after = Map.groupBy(members, ({ split }) => split);
  const tally = <Name extends string>(names: readonly Name[], found: (Name | undefined)[]): Record<Name, number> =>
    Object.fromEntries(names.map((name) => [name, found.filter((each) => each === name).length])) as Record<
      Name,
      number
    >;
  const [reasons, states] = [candidates.map(({ omitted }) => omitted?.why), members.map(({ state }) => state)];
  const kinds = candidates.flatMap(({ omitted }) => omitted?.kind ?? []);
  const unfit = candidates.flatMap(({ omitted }) => (omitted?.why === 'format' ? omitted.detail : []));
  const findings = Map.groupBy(
    members.flatMap((each) => each.findings),
    ({ kind, severity }) => `${kind} ${severity}`,
  );
  const diagrams = Map.groupBy(members, (each) => familyOf(each, 'diagram'));
  return {
    source: candidates.length,
    released: members.length,
    splits: [...new Set([...before.keys(), ...after.keys()])].map((name) => ({
      name,
      source: before.get(name)?.length ?? 0,
      released: after.get(name)?.length ?? 0,
    })),
    leftOut: tally(Object.keys(OMISSIONS) as Omission[], reasons),
    leftOutByKind: tally([...new Set(kinds)], kinds),
    leftOutByFormat: tally([...new Set(unfit)], unfit),
    states: tally(REVIEW_STATES, states),
    verified: members.filter(({ isVerified }) => isVerified).length,
    edited: members.filter(({ isEdited }) => isEdited).length,
    machineEdited: members.filter(({ isMachineEdited }) => isMachineEdited).length,
    machineEditedUnchecked: members.filter(
      ({ isMachineEdited, state }) => isMachineEdited && !APPROVED_STATES.includes(state),
    ).length,
    moved: members.filter(({ split, sourceSplit }) => split !== sourceSplit).length,
    openFindings: [...findings.values()]
      .flatMap((alike) =>
        alike[0] ? { kind: alike[0].kind, severity: alike[0].severity, problems: alike.length } : [],
      )
      .sort((a, b) => bySeverity(a, b) || b.problems - a.problems),
    conflicts: members.filter(({ hasConflict }) => hasConflict).length,
    sharedDiagrams: [...diagrams.values()]
      .filter((twins) => twins.some(({ split }) => split !== twins[0]?.split))
      .flat().length,
  };
}

/** Only the reasons that occur, by their labels. */
export function omissionsOf({ leftOut, leftOutByKind, leftOutByFormat }: ReleaseCounts): [string, number][] {
  const detailed: Partial<Record<string, [string, number][]>> = {
    finding: Object.entries(leftOutByKind).map(([kind, problems]) => [
      `${OMISSIONS.finding}: ${FINDING_KINDS[kind as FindingKind].label}`,
      problems,
    ]),
    format: Object.entries(leftOutByFormat).map(([reason, problems]) => [`Format: ${reason}`, problems]),
  };
  return Object.entries(OMISSIONS)
    .flatMap(
      ([why, label]): [string, number][] =>
        detailed[why]?.sort((a, b) => b[1] - a[1]) ?? [[label, leftOut[why as Omission]]],
    )
    .filter(([, problems]) => problems > 0);
}

/** For the person who releases. No file of the release names a column that is withheld. */
export function describeWithheld(otherColumns: string[], keepColumns: string[]): string[] {
  const withheld = otherColumns.filter((name) => !keepColumns.includes(name));
  return withheld.length > 0
    ? [`The source's other columns stay private unless you name them: ${withheld.join(', ')}.`]
    : [];
}

/** What is known to be doubtful about the problems that go out, by its label. */
export function remainingOf({ openFindings, conflicts, sharedDiagrams }: ReleaseCounts): [string, number][] {
  const rows: [string, number][] = [
    ...openFindings.map(({ kind, severity, problems }): [string, number] => [
      `${severity === 'error' ? 'Error' : 'Warning'}: ${FINDING_KINDS[kind].label}`,
      problems,
    ]),
    [OMISSIONS.conflict, conflicts],
    ['Diagram also in another split', sharedDiagrams],
  ];
  return rows.filter(([, problems]) => problems > 0);
}

/** `18 of 20 problems: 2 edited, 0 moved to another split, 15 with a proof` */
export function describeCounts({ released, source, edited, moved, proofs }: ReleaseCounts): string {
  const figure = (amount: number): string => amount.toLocaleString('en-US');
  const proved = proofs === undefined ? '' : `, ${figure(proofs)} with a proof`;
  return `${figure(released)} of ${count(source, 'problem')}: ${figure(edited)} edited, ${figure(moved)} moved to another split${proved}`;
}

export function describeExport(report: { problems: number; leftOut: number; edited: number; out: string }): string {
  const { problems, leftOut, edited, out } = report;
  const written = `${count(problems, 'problem')} written to ${out}`;
  return leftOut === 0
    ? `${written}, ${edited} of them edited.`
    : `${written}. Only the companion files have the other ${leftOut}. Of all, ${edited} edited.`;
}
