import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { END_TO_END, PORTABLE, UNIT } from './tests-e2e/tools/test-files.ts'

// A worker keeps its modules from one test file to the next, because loading the source takes longer than most files.
const slow = { isolate: false, testTimeout: 180_000, hookTimeout: 300_000 }
const harness = { ...slow, globalSetup: 'tests-e2e/support/setup.ts' }

// Windows has no bash, so there `unit` is only the portable tests, and `e2e` has tests of its own.
const onWindows = process.platform === 'win32'
const unit = onWindows ? PORTABLE : UNIT
const e2e = onWindows ? { include: ['tests-e2e/windows/*.test.ts'], ...slow } : { include: END_TO_END, ...harness }

export default defineConfig({
  test: {
    // The tests of terminals and reloads mostly wait.
    maxWorkers: availableParallelism() + 2,
    reporters: ['dot', './tests-e2e/tools/skip-reporter.ts'],
    projects: [
      { test: { name: 'unit', include: unit, ...slow } },
      { test: { name: 'portable', include: PORTABLE, ...slow } },
      { test: { name: 'e2e', ...e2e } },
      { test: { name: 'web', include: ['tests-e2e/web/*.test.ts'], ...harness } },
    ],
  },
})
