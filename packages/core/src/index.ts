// What the plugins use of the engine. The catalogue and the command line are separate entries.
export { explainExit } from './answers/explain.ts'
export type { Explanation } from './answers/explain.ts'
export { extraRuleId } from './answers/extra-rules.ts'
export type { ExtraRule } from './answers/extra-rules.ts'
export type { AnswerCatalogue, AnswerRule } from './answers/rule.ts'
export { createAnswerTable } from './answers/table.ts'
export type { AnswerTable } from './answers/table.ts'
export type { Inspector } from './failures/configured.ts'
export type { CatalogueFinding, Finding, LineEvidence } from './failures/finding.ts'
export { inspect } from './failures/inspect.ts'
export type { Inspection } from './failures/inspect.ts'
export { createMatcher } from './failures/evidence/match.ts'
export { Overruns, TIME_LIMITS } from './failures/overruns.ts'
export type { OverrunReport } from './failures/overruns.ts'
export type { Action, FailureCatalogue, UserRule } from './failures/rule.ts'
export {
  checkDisabled,
  checkedByApply,
  naming,
  parseExamples,
  parseIgnore,
  parseStrictly,
  sharedKeys,
} from './plugin/config.ts'
export { addPromptSection } from './harness/prompt.ts'
export { mount } from './harness/mount.ts'
export type { Outcome } from './outcome/outcome.ts'
export { SHELL_TOOLS } from './outcome/tools.ts'
export { commandPattern } from './shell/programs/command-pattern.ts'
export { mainStepOf } from './shell/output/sources.ts'
export type { Step } from './shell/step.ts'
export type { Flow } from './shell/flow.ts'
export { SIGPIPE_CODE, wrapperThatExited } from './steps/ending.ts'
export { recordedAsFailed, recordedAsOk } from './steps/judged.ts'
export type { JudgedStep } from './steps/judged.ts'
export { namerFor } from './steps/naming.ts'
export type { Namer } from './steps/naming.ts'
export { anchorWarning, compilePattern, patternWarning } from './text/patterns.ts'
export { gist } from './text/gist.ts'
export { oneLine, quote, quoteName } from './text/text.ts'
export type { Ignores } from './plugin/ignore.ts'
export { ignoreWarnings } from './plugin/ignore.ts'
export { FAILURE_TAG } from './plugin/marks.ts'
export { examplesOf } from './plugin/plugin.ts'
export type { Plugin, Product, RuleExamples, RuleRow, SharedConfig } from './plugin/plugin.ts'
export { silent } from './plugin/verdict.ts'
export type { Circumstances, Notice, Reason, Verdict } from './plugin/verdict.ts'
