/** CSV and JSON Lines have a record for each problem; Markdown and LaTeX have the tables. */
export const RESULT_FORMATS = {
  csv: { label: 'CSV', extension: 'csv' },
  jsonl: { label: 'JSON Lines', extension: 'jsonl' },
  markdown: { label: 'Markdown', extension: 'md' },
  latex: { label: 'LaTeX', extension: 'tex' },
} as const;
export type ResultFormat = keyof typeof RESULT_FORMATS;

export const RESULT_FORMAT_NAMES = Object.keys(RESULT_FORMATS) as ResultFormat[];
