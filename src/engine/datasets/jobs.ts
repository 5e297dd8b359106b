import type { JobKind } from '../jobs/runner.ts';
import { packagePath } from '../store/paths.ts';
import type { ExportReport, exportDataset } from './export/export.ts';
import type { ImportReport, importPath } from './import/import.ts';

export type ImportConfig = Parameters<typeof importPath>[0];
export type ExportConfig = Parameters<typeof exportDataset>[0];

export const SAMPLE = { path: packagePath('resources/sample/problems.jsonl'), name: 'sample' };

// The formats load on first use: they bring sharp with them, which would slow every start.

export const IMPORT_JOB: JobKind<ImportConfig, ImportReport> = {
  name: 'import',
  run: async (config, context) => (await import('./import/import.ts')).importPath(config, context),
};

export const EXPORT_JOB: JobKind<ExportConfig, ExportReport> = {
  name: 'export',
  run: async (config, context) => (await import('./export/export.ts')).exportDataset(config, context),
};
