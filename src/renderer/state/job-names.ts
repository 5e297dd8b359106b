const VERBS: Record<string, string> = {
  import: 'Importing',
  export: 'Exporting',
  release: 'Releasing',
  preview: 'Auditing',
  'bulk-fix': 'Fixing',
  'bulk-undo': 'Undoing',
  detect: 'Detecting',
  audit: 'Auditing',
  solve: 'Solving',
  outcomes: 'Solving',
  formalize: 'Formalizing',
  propose: 'Formalizing',
  evaluate: 'Evaluating',
  evolve: 'Evolving',
  trial: 'Trying the policy',
};

export function jobName(kind: string): string {
  return VERBS[kind] ?? kind;
}
