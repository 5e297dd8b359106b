import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rollupOptions: {
        input: {
          index: 'src/main/index.ts',
          engine: 'src/main/engine-process.ts',
          cli: 'src/cli/index.ts',
          worker: 'src/engine/jobs/worker.ts',
          'chore-worker': 'src/engine/upkeep/chore-worker.ts',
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
