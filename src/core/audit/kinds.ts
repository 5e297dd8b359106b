/** The gravest first. An error is certainly a fault, and a warning is likely one. */
export const SEVERITIES = ['error', 'warning', 'note'] as const;
export type Severity = (typeof SEVERITIES)[number];

export function bySeverity(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

export const FINDING_GROUPS = {
  literals: 'Literals',
  answers: 'Answers',
  picture: 'Picture against labels',
  twins: 'Duplicates and leaks',
} as const;
type FindingCategory = keyof typeof FINDING_GROUPS;

interface KindOfFinding {
  group: FindingCategory;
  label: string;
  /** The usual severity. Weak evidence lowers it. */
  severity: Severity;
  /** From 0 to 100: how far up the queue one such finding puts a problem. */
  weight: number;
}

function kind(group: FindingCategory, label: string, severity: Severity, weight: number): KindOfFinding {
  return { group, label, severity, weight };
}

export const FINDING_KINDS = {
  malformed: kind('literals', 'Malformed literal', 'error', 90),
  'no-goal': kind('literals', 'No single goal', 'error', 85),
  contradiction: kind('literals', 'Contradiction', 'error', 80),
  unresolved: kind('literals', 'Unresolved $', 'warning', 55),
  'unknown-point': kind('literals', 'Unknown point', 'warning', 55),
  degenerate: kind('literals', 'Point named twice', 'warning', 55),
  'impossible-figure': kind('literals', 'Impossible figure', 'warning', 42),
  'no-figure': kind('literals', 'No figure found', 'warning', 42),
  'rounded-whole-numbers': kind('literals', 'Holds only if rounded', 'warning', 45),
  assumption: kind('literals', 'Rests on the drawing', 'note', 6),
  unformalized: kind('literals', 'No literals yet', 'note', 10),
  unused: kind('literals', 'Unusable literal', 'note', 8),
  repeated: kind('literals', 'Repeated literal', 'note', 3),

  'other-choice': kind('answers', 'Proves another choice', 'error', 84),
  'no-choice': kind('answers', 'Proves no choice', 'error', 82),
  'wrong-value': kind('answers', 'Proves another value', 'error', 82),
  'broken-key': kind('answers', 'Key at odds with the choices', 'error', 82),
  program: kind('answers', 'Program does not give the key', 'error', 80),
  'doubtful-key': kind('answers', 'Doubtful key', 'warning', 58),
  'doubtful-draft': kind('answers', 'Draft misses the key', 'warning', 56),
  doubted: kind('answers', 'Answer in doubt', 'warning', 46),
  'near-miss': kind('answers', 'Proves nearly the key', 'warning', 41),
  undetermined: kind('answers', 'A given is missing', 'warning', 50),
  unsolved: kind('answers', 'The solver falls short', 'warning', 44),
  'equal-choices': kind('answers', 'Equal choices', 'warning', 40),

  'not-in-question': kind('picture', 'Not what the question says', 'warning', 34),
  'left-out': kind('picture', 'Given left out', 'warning', 30),
  'read-differently': kind('picture', 'Diagram reads differently', 'warning', 32),
  unsupported: kind('picture', 'Not on the page', 'warning', 32),
  'off-line': kind('picture', 'Point off its line', 'warning', 36),
  'off-circle': kind('picture', 'Point off its circle', 'warning', 36),
  'skewed-right-angle': kind('picture', 'Right angle far from 90°', 'warning', 36),
  'not-as-drawn': kind('picture', 'Not as drawn', 'warning', 28),
  'off-ink': kind('picture', 'Point off the ink', 'warning', 24),
  unplaced: kind('picture', 'Unplaced point', 'warning', 22),
  unexplained: kind('picture', 'Not in the labels', 'note', 9),
  misplaced: kind('picture', 'Misplaced point', 'note', 7),
  spurious: kind('picture', 'Spurious point', 'note', 6),
  unchecked: kind('picture', 'Could not be checked', 'warning', 22),

  'twin-key': kind('twins', 'Same problem, other key', 'warning', 45),
  'leaked-problem': kind('twins', 'Same problem in another split', 'warning', 20),
  'leaked-diagram': kind('twins', 'Same diagram in another split', 'note', 2),
  'same-problem': kind('twins', 'Same problem', 'note', 5),
  'same-diagram': kind('twins', 'Same diagram, other question', 'note', 0),
  'same-text': kind('twins', 'Same text, other diagram', 'note', 1),
  'same-literals': kind('twins', 'Same literals, other diagram', 'note', 1),
} as const satisfies Record<string, KindOfFinding>;

export type FindingKind = keyof typeof FINDING_KINDS;
export const FINDING_KIND_NAMES = Object.keys(FINDING_KINDS) as FindingKind[];

/**
 * - `problem`: the same or nearly the same diagram and question.
 * - `diagram`: the same or nearly the same picture, whatever is asked.
 * - `text`: the same question and choices. `literals`: the same formalization.
 */
export type TwinRelation = 'problem' | 'diagram' | 'text' | 'literals';
