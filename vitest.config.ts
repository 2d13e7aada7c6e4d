import { defineConfig } from 'vitest/config';

/** Suites that drive programs which `npm ci` does not install, or need the registry. Each has an npm script of its own. */
const OUTSIDE_SUITES = ['editors', 'agents', 'templates', 'install', 'windows'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'core',
          include: ['test/**/*.test.ts'],
          exclude: OUTSIDE_SUITES.map((suite) => `test/${suite}/**`),
          testTimeout: 30_000,
          expect: { poll: { timeout: 15_000, interval: 10 } },
        },
      },
      ...OUTSIDE_SUITES.map((suite) => ({
        test: {
          name: suite,
          include: [`test/${suite}/**/*.test.ts`],
          testTimeout: 180_000,
          hookTimeout: 180_000,
          fileParallelism: false,
          expect: { poll: { timeout: 30_000, interval: 50 } },
        },
      })),
    ],
  },
});
