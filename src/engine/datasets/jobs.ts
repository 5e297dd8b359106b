import { runBackupTask } from '../backups/in-thread.ts';
import { imagesStay } from '../backups/unused-images.ts';
import { jobStatuses } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import { packagePath } from '../store/paths.ts';
import type { ExportConfig, ImportConfig } from './config.ts';
import type { ExportReport } from './export/export.ts';
import type { ImportReport } from './import/import.ts';

export const SAMPLE = { path: packagePath('resources/sample/problems.jsonl'), name: 'sample' };

// The formats load on first use: they bring sharp with them, which would slow every start.

export const IMPORT_JOB: JobKind<ImportConfig, ImportReport> = {
  name: 'import',
  isRecordOptional: true,
  async run(config, context) {
    const { workspace, id } = context;
    const previous = jobStatuses(workspace, ['import']).find((job) => job.id < id);
    const report = await (await import('./import/import.ts')).importPath(config, context);
    // An import that was cut short may have left images that nothing uses.
    if (previous && previous.status !== 'done' && !config.preview)
      await runBackupTask('freeImages', { folder: workspace.folder, job: id }).catch((error) =>
        report.notes.push(imagesStay(error)),
      );
    return report;
  },
};

export const EXPORT_JOB: JobKind<ExportConfig, ExportReport> = {
  name: 'export',
  run: async (config, context) => (await import('./export/export.ts')).exportDataset(config, context),
};
