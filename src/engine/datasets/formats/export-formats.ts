/** Apart from the writers, so that the command line and the server can list them without loading those. */
export const EXPORT_FORMATS = ['geometry3k', 'pgps9k', 'jsonl', 'parquet'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];
