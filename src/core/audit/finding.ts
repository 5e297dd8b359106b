import { bySeverity, FINDING_KINDS, type FindingKind, type Severity } from './kinds.ts';

export interface Finding {
  kind: FindingKind;
  severity: Severity;
  /** The evidence, in words. */
  message: string;
  /** As typed. Texts and not indices, so that an edit elsewhere in the list leaves the finding as it is. */
  literals: string[];
  points: string[];
  /** What a dismissal is tied to, where the message could change while the fault stays the same. */
  evidence?: string;
}

/** Errors rank above logical warnings, those above what only the picture suggests, and notes come last. */
const TIER_CEILINGS = [19, 39, 79, 100];
const MOST_WEIGHT: Record<Severity, number> = { error: 100, warning: 60, note: 12 };
/** Further findings of this weight in all take a problem half way to the top of its tier. */
const HALF_WAY = 80;

export function finding(kind: FindingKind, message: string, more: Partial<Finding> = {}): Finding {
  return { kind, message, literals: [], points: [], ...more, severity: more.severity ?? FINDING_KINDS[kind].severity };
}

export function weightOf({ kind, severity }: Pick<Finding, 'kind' | 'severity'>): number {
  return Math.min(FINDING_KINDS[kind].weight, MOST_WEIGHT[severity]);
}

export function gravestFirst(a: Pick<Finding, 'kind' | 'severity'>, b: Pick<Finding, 'kind' | 'severity'>): number {
  return bySeverity(a, b) || weightOf(b) - weightOf(a);
}

/** From 0 to 100. The gravest finding sets the tier, and findings of other kinds raise the problem within it. */
export function suspicionOf(findings: readonly Pick<Finding, 'kind' | 'severity'>[]): number {
  const [top = 0, ...others] = [...Map.groupBy(findings, ({ kind }) => kind).values()]
    .map((alike) => Math.max(...alike.map(weightOf)))
    .sort((a, b) => b - a);
  const rest = others.reduce((sum, weight) => sum + weight, 0);
  const ceiling = TIER_CEILINGS.find((each) => top <= each) ?? top;
  return top + ((ceiling - top) * rest) / (rest + HALF_WAY);
}

/** `A`, `A and B`, `A, B, C and 2 more`. */
export function listed(items: readonly string[], most = 4): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
