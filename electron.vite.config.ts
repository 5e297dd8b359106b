import { relative } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { normalizePath, type Plugin } from 'vite';
import { computeVersions, VERSIONS_FILE } from './src/engine/store/code-versions.ts';
import { MIGRATIONS } from './src/engine/store/migrations.ts';

const sourcePath = (id: string): string => normalizePath(relative('.', id));

/** What the engine reads from beside its code: the migrations, and the versions of what computes stored results. */
const engineFiles: Plugin = {
  name: 'engine-files',
  generateBundle() {
    const emit = (fileName: string, source: string): string => this.emitFile({ type: 'asset', fileName, source });
    for (const [index, sql] of MIGRATIONS.entries()) emit(`schema/${String(index + 1).padStart(3, '0')}.sql`, sql);
    const modules = new Map([...this.getModuleIds()].map((id) => [sourcePath(id), this.getModuleInfo(id)]));
    const importsOf = (file: string): string[] => {
      const module = modules.get(file) ?? this.error(`${file} computes stored results, but is not in the build.`);
      const imported = [...module.importedIds, ...module.dynamicallyImportedIds];
      return imported.map(sourcePath).filter((path) => path.startsWith('src/'));
    };
    emit(VERSIONS_FILE, JSON.stringify(computeVersions(importsOf)));
  },
};

export default defineConfig({
  main: {
    plugins: [engineFiles],
    build: {
      rollupOptions: {
        input: {
          index: 'src/main/index.ts',
          engine: 'src/main/engine-process.ts',
          cli: 'src/cli/index.ts',
          worker: 'src/engine/server/worker.ts',
          'backup-worker': 'src/engine/backups/backup-worker.ts',
        },
        // The worker's default export is its whole purpose.
        preserveEntrySignatures: 'exports-only',
      },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: { rollupOptions: { input: 'src/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } } },
  },
  renderer: {
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 2000 },
  },
});
