// Reasons why an alarming line shows no failure.
import { tracesCommands } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import { losesStatus } from './scene.ts'
import type { Scene, Sighting } from './scene.ts'
import type { Speakers } from './speakers.ts'

const BROKEN_PIPE = /Broken ?pipe|EPIPE|signal 13|SIGPIPE|curl: \(23\)|断开的管道/i
const COMMIT_SUBJECT = /^(?:\[[^\]]+ [0-9a-f]{7,}\] |HEAD is now at |Saved working directory )/

/** The line is an `echo`'s argument, a here-document's line, a commit's subject or a trace from `set -x`. */
export function repeatsCommand({ line, stream }: Sighting, { flow: { steps } }: Scene): boolean {
  if (line.startsWith('+') && tracesCommands(steps)) return true
  const text = line.trim()
  return (
    stream === 'stdout' &&
    steps.some(step => {
      if (step.stdin.from === 'text' && step.program === 'cat') return step.stdin.word.value.includes(text)
      if (step.traits.role === 'says')
        return step.stdout.to !== 'file' && step.args.some(word => word.value.includes(text))
      return step.program === 'git' && COMMIT_SUBJECT.test(text)
    })
  )
}

export function isBrokenPipe({ rule: { kind }, nearby }: Sighting, { flow }: Scene): boolean {
  return (
    kind !== 'verdict' &&
    kind !== 'warning' &&
    flow.steps.some(step => step.stdout.to === 'pipe') &&
    BROKEN_PIPE.test(nearby)
  )
}

/** Drops the speakers that ran tests which passed, and may have logged the line on purpose. */
export function withoutPassingTests(
  { steps, named }: Speakers,
  { rule: { kind }, testsPassed }: Sighting,
  { runners }: Scene,
): Step[] {
  if (kind === 'warning') return steps
  return steps.filter(step => {
    const { role } = step.traits
    if (role === 'tests' && !losesStatus(step)) return false
    const mayRunTests = role === 'tests' || role === 'tasks' || (!named && runners.length === 1 && runners[0] === step)
    return kind === 'verdict' || !mayRunTests || !testsPassed()
  })
}
