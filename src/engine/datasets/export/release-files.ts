/** What a release has beside its problems. */
export const RELEASE_FILES = {
  card: 'README.md',
  changes: 'changes.csv',
  leftOut: 'left-out.csv',
  proofs: 'proofs.jsonl',
  manifest: 'manifest.json',
};

/** Stands in a folder only while files are moved in, so that an export cut short there does not look whole. */
export const INCOMPLETE_MARKER = 'EXPORT-INCOMPLETE.txt';
