import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import { hashSources, VERSIONS_FILE } from './src/engine/store/code-versions.ts';
import { MIGRATIONS } from './src/engine/store/migrations.ts';

/** What the engine reads from beside its code: the migrations, and the versions of what computes stored results. */
const engineFiles: Plugin = {
  name: 'engine-files',
  generateBundle() {
    const emit = (fileName: string, source: string): string => this.emitFile({ type: 'asset', fileName, source });
    for (const [index, sql] of MIGRATIONS.entries()) emit(`schema/${String(index + 1).padStart(3, '0')}.sql`, sql);
    emit(VERSIONS_FILE, JSON.stringify(hashSources()));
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
