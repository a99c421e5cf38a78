// How a line reads to benign-exit, whichever program prints it. A wrong "yes" costs only an annotation, so the signs of
// a failure are wide, and those of health are narrow.
import type { Signs } from '../../answers/rule.ts'
import { anyOf, words } from '../common.ts'
import { COMPLAINT_WORDS, TROUBLE } from './phrases.ts'

const CRASHES = [
  // Python
  /^\s{0,8}\w{1,20} \(most recent call last\)|^\s{1,8}File ".{1,300}", line \d/,
  // The last line of Python's, and the first of JavaScript's or Java's
  /^(?:Uncaught |Exception in thread .{1,80} )?[\w.$]{0,120}(?:Error|Exception)(?: \[\w{1,60}\])?(?::|$)/,
  // A frame of JavaScript, Java, .NET or Ruby
  /^\s{1,8}at \S.{0,300}(?::\d+\)?|:line \d+)$|:\d+:in [`']/,
  // Perl's die, Go, Rust, PHP
  / at \S{1,200} line \d+\.$|^panic: |^goroutine \d+ \[| panicked at |^(?:PHP )?(?:Fatal|Parse) error: /,
  // A signal, as a shell reports it
  /Segmentation fault|Bus error|core dumped|^(?:Killed|Aborted|Terminated)$|段错误/,
]
/** Each may be a part of a word, as in `FAILED`, `KeyError` and `panicked`. */
const FAILURE_STEMS = words(`fail error exception panic fatal abort crash killed denied assert timeout undefined
  unhandled uncaught critical broken corrupt reject conflict problem violation stacktrace backtrace ✗ ✘ ✖ × ❌ 异常 崩溃 报错 未通过`)
const FAILURE_SHAPES = String.raw`\bnot (?:ok|found|defined|pass)|\berr\b|\*\*\* |^E {2,}\S|^\S{1,200}:\d+:\d+: |\bexit(?:ed)?(?: with)?(?: code| status)?[ :=]{1,2}[1-9]`
const COUNTED = 'fail(?:ed|ures?|ing)?|errors?|problems?|conflicts?'
const PROGRESS_VERBS =
  words(`build building built bundling checking cloning compiled compiling copied copying created creating
  done downloaded downloading fetching finished fresh generated generating installed installing linking loaded loading
  locking ok processed processing ready reading resolved resolving running scanning started starting switched updated
  updating using working writing wrote`)

export const SIGNS: Signs = {
  complaintLabels: [...COMPLAINT_WORDS, 'warning', 'usage', 'err', 'parse error'].map(word => word.toLowerCase()),
  complaint: /bash: line \d|^(?:Failed to|Cannot|Can't|Could not|Unable to) /,
  crash: new RegExp(CRASHES.map(pattern => pattern.source).join('|')),
  failure: new RegExp(`${anyOf(FAILURE_STEMS)}|${FAILURE_SHAPES}|${TROUBLE}`, 'i'),
  noFailure: new RegExp(
    String.raw`\b(?:0|no|without) (?:${COUNTED})\b|\b(?:${COUNTED})[ :=]{1,4}0(?![\w.]|\s{1,4}\w)`,
    'gi',
  ),
  progress: new RegExp(
    String.raw`^\s{0,16}(?:\[[\w/ %]{1,20}\] |go: )?(?:${anyOf(PROGRESS_VERBS)}\b|正在|已?完成)`,
    'i',
  ),
  timing: /^(?:real|user|sys)\s+\d[\dms.,]*$|^[\d.]+user [\d.]+system |^\d+inputs\+\d+outputs /,
}
