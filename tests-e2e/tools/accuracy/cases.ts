// The project's own cases, in tests-e2e/accuracy. Each is a command whose truth is known by construction.
import { readFileSync } from 'node:fs'
import { parse } from 'yaml'

/**
 * With exit 0: `failed`, a step did not do its work; `suspect`, a warning undermines the result; `clean`, nothing went
 * wrong, however alarming the text. With another code: `benign`, it is only an answer; `failure`, anything else.
 */
export type Label = 'failed' | 'suspect' | 'clean' | 'benign' | 'failure'

export interface Case {
  id: string
  command: string
  label: Label
  why: string
  /** Programs without which it is skipped. */
  needs?: string[]
  /** Written into an empty folder. One that starts with `#!` is executable, and `.bin` is on the PATH. */
  files?: Record<string, string>
  /** A bash script that runs after that. */
  setup?: string
  /** Words that must not be said of it. */
  untrue?: string
  /** Its output differs from run to run. */
  volatile?: boolean
  /** Why the plugins are known to get it wrong. Only a missed failure or answer, or a needless notice, can be. */
  miss?: string
}

export interface CaseSet {
  name: string
  /** Its row in the README. */
  title: string
  shell: 'bash' | 'pwsh'
  needs?: string[]
  /** A bash script that makes one folder for all its cases, which only read it. Their output may differ between runs. */
  project?: string
  cases: Case[]
}

const NAMES = ['hard', 'faults', 'nested', 'exploration', 'powershell']

export const SETS: CaseSet[] = NAMES.map(name => {
  const text = readFileSync(new URL(`../../accuracy/${name}.yml`, import.meta.url), 'utf8')
  return { name, ...parse(text) }
})
