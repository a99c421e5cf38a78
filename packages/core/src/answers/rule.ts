// What the engine can be told about an answer. The rules themselves are in the catalogue.
import type { Sandbox } from '../outcome/outcome.ts'
import type { Answer } from '../shell/programs/answer.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'

/** An answer that benign-exit explains. */
export interface AnswerRule extends Answer {
  id: string
  /** Completes "exit 1 = …". It says what the program found where it looked, and nothing wider. */
  reason: string
  /** The words for a use of which `reason` would be untrue, such as `grep -v`. */
  reasonFor?: (step: Step) => string | undefined
  /** How we know. */
  source: string
  /**
   * `distinct`: its errors have other codes, so the answer can be trusted with stderr hidden. `none`: it has no
   * errors once it has operands. Absent: only a visible complaint tells an error from the answer.
   */
  errors?: 'distinct' | 'none'
  /** Operands with which an error has the answer's code after all, so that `errors` does not hold. */
  sharesCode?: (step: Step) => boolean
  /** It prints nothing when it gives this answer, except with one of `printsWith`. */
  printsNothing?: true
  printsWith?: string[]
  /** Otherwise, where its errors share the code: the only lines that it prints as the answer. */
  prints?: RegExp
  /** It prints something whenever it exits 0, except with one of `muteWith`. */
  printsOnSuccess?: true
  muteWith?: string[]
  /** With one of these flags it prints nothing, whatever it finds, unless it also has one of `printsWith`. */
  quietWith?: string[]
  /**
   * It can print a stored line as it is, and so imitate an exit marker. With one of `rewrittenBy` it cannot. A search
   * prints only lines that its pattern describes, except with one of `widenedBy`.
   */
  printsInput?: true
  rewrittenBy?: string[]
  widenedBy?: string[]
  /** A line that it writes to stderr as part of the answer. */
  harmless?: RegExp
  /** The id of the error record that is its answer. Windows PowerShell 5.1 prints that in any language. */
  errorId?: string
  /** Output that tells the answer from an error, which is needed where PowerShell has turned the code into 1. */
  proof?: RegExp
  /** Whether it asks about the value of a variable, so that an empty one is part of the question. */
  asksAboutValues?: (step: Step) => boolean
  /** It is from the configuration, so the user vouches for its flags. */
  fromUser?: true
}

/** An entry with no id is only known to be no failure: we cannot prove that an error would look different. */
export type ListedAnswer = AnswerRule | Answer

export const isRule = (answer: ListedAnswer): answer is AnswerRule => 'id' in answer

/** Something that a sandbox keeps from a call, so that an answer about it may not hold outside. */
export interface SandboxLimit {
  id: string
  /** Completes "…, but the sandbox …". */
  effect: string
  holdsIn: (sandbox: Sandbox) => boolean
  /** Whether the step asks about it. */
  concerns?: (step: Step) => boolean
  /** A path that it covers. It counts anywhere in the command, as in `cd /tmp` and `d=/tmp/x`. */
  path?: RegExp
}

/** An argument that reaches a program as something other than what was meant, so that its answer is to another question. */
export interface Misreading {
  applies: (step: Step, flow: Flow) => boolean
  /** Completes "grep is given …". */
  what: string
}

/** How lines read, whichever program prints them. */
export interface Signs {
  /** Words that start a complaint, before a colon. In lower case. */
  complaintLabels: string[]
  /** A complaint that has no such label. */
  complaint: RegExp
  /** An uncaught error, which is never part of an answer. */
  crash: RegExp
  /** Anything by which a program may be saying that something failed. It errs on the side of yes. */
  failure: RegExp
  /** Words that `failure` would misread, such as "0 failed". It has the `g` flag. */
  noFailure: RegExp
  /** A report of progress, which is all that a healthy program is allowed on stderr. */
  progress: RegExp
  /** What `time` prints. */
  timing: RegExp
}

/** All that benign-exit's engine is told. */
export interface AnswerCatalogue extends Catalogue {
  rules: readonly AnswerRule[]
  sandboxLimits: readonly SandboxLimit[]
  misreadings: readonly Misreading[]
  signs: Signs
  /** The step goes on after an error, so its 0 is only that of the last thing it did. */
  carriesOn: (step: Step) => boolean
}
