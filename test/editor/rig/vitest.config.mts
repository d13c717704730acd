import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/editor/journeys/*.test.ts'],
    setupFiles: ['test/editor/rig/failure-screenshots.ts'],
    // The windows of one server share its settings file.
    fileParallelism: false,
    reporters: ['verbose'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
