import { defineConfig } from 'vitest/config'

const slow = { testTimeout: 180_000, hookTimeout: 300_000 }
const harness = { ...slow, globalSetup: 'tests-e2e/support/setup.ts' }

export default defineConfig({
  test: {
    maxWorkers: '100%',
    reporters: ['dot', './tests-e2e/tools/skip-reporter.ts'],
    projects: [
      { test: { name: 'unit', include: ['packages/*/test/*.test.ts'], ...slow } },
      { test: { name: 'e2e', include: ['tests-e2e/*.test.ts'], ...harness } },
      { test: { name: 'web', include: ['tests-e2e/web/*.test.ts'], ...harness } },
    ],
  },
})
