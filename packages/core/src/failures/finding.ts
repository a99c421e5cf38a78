import type { Step } from '../shell/step.ts'
import type { Action, FailureRule } from './rule.ts'
import type { UserRule } from './user-rules.ts'

interface Found {
  action: Action
  /** Why it has this action. */
  reason: string
  excerpt: string
  /** Where it is, if the model cannot see it in the result. */
  location?: { path: string; line: number }
}

export interface CatalogueFinding extends Found {
  from: 'catalogue'
  rule: FailureRule
  /** The step that failed, if we know which. */
  step: Step | undefined
  /** The step whose 0 became the exit code. */
  lastStep: Step | undefined
}

export interface UserFinding extends Found {
  from: 'user'
  rule: UserRule
}

/** One thing that went wrong. */
export type Finding = CatalogueFinding | UserFinding

/** A finding, with the text that it is in and the offset of its line. */
export type Located = Finding & { text: string; start: number }
