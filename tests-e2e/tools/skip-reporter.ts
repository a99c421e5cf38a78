// Sums up the skipped tests after a run, and says how to get what they need.
import type { Reporter, TestModule } from 'vitest/node'

const MISSING = /^(.+) is not installed$/

/** `reasons` has one entry for each skipped test. */
export function summarise(reasons: string[]): string[] {
  if (reasons.length === 0) return []
  const distinct = [...new Set(reasons)].sort()
  const programs = distinct.flatMap(reason => MISSING.exec(reason)?.[1] ?? [])
  return [
    `${reasons.length} tests were skipped.`,
    ...(programs.length > 0 ? [`  Not installed: ${programs.join(', ')}.`] : []),
    ...distinct.filter(reason => !MISSING.test(reason)).map(reason => `  ${reason}.`),
    '  On Debian or Ubuntu with micromamba, `bash .ci/install-programs` gets the missing programs.',
  ]
}

export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const results = modules.flatMap(module => [...module.children.allTests()]).map(test => test.result())
    const reasons = results.flatMap(result => (result.state === 'skipped' && result.note ? [result.note] : []))
    for (const line of summarise(reasons)) console.log(line)
  }
}
