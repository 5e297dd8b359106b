import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/unit/**/*.test.ts'], testTimeout: 90_000, hookTimeout: 90_000, maxWorkers: '150%' },
});
