import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    exclude: ['test/editor/**', 'test/install/**', 'test/real-model/**'],
    setupFiles: ['test/seed.ts', 'test/isolate.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
