// Looks for failures in one outcome: in its text, in what the harness cut off, and in what is missing or recorded.
import { hasFailed } from '../outcome/outcome.ts'
import type { Outcome } from '../outcome/outcome.ts'
import type { StreamName } from '../shell/output/sources.ts'
import type { Flow } from '../shell/flow.ts'
import { OUTPUT_DIVIDER } from '../plugin/marks.ts'
import type { Circumstances, Reason } from '../plugin/verdict.ts'
import { configured, wasSaidBefore } from './configured.ts'
import type { Inspector } from './configured.ts'
import { showsDenial } from './denial.ts'
import { findCutShort } from './evidence/cut-short.ts'
import { matchCatalogue } from './evidence/match.ts'
import type { Passage } from './evidence/match.ts'
import { endsInAnswer, findByStatus } from './evidence/status.ts'
import type { Dismiss, Finding, Located } from './finding.ts'
import { findMissingLines } from './infer/missing-line.ts'
import { Inspected } from './inspected.ts'
import { findByLine } from './best-line.ts'
import { merge } from './merge.ts'
import type { OverrunReport } from './overruns.ts'
import { withoutUnseenText } from './quotable.ts'
import { reason } from './reasons.ts'
import type { UserRule } from './rule.ts'
import { findInSpill } from './spills.ts'
import { listsTool, UserSearch } from './user-rules.ts'

export interface Inspection {
  findings: Finding[]
  /** Why there are none. */
  silence: Reason[]
  overruns?: OverrunReport | undefined
  /** A sandbox is the likely cause of the findings. */
  denied?: boolean
  /** The command's steps, if there are findings and it is understood. */
  flow?: Flow | undefined
}

/** One outcome, and the rules that apply to it. */
interface Search {
  inspected: Inspected
  inspector: Inspector
  /** Whether the built-in rules look at its text. */
  builtins: boolean
  users: UserSearch | undefined
  dismiss: Dismiss
}

const STREAMS: StreamName[] = ['stderr', 'stdout']
/** Without one of these, a command has only one status. */
const SEPARATOR = /[|;\n]/
const EXPECT_COMMENT = /(?:^|[\s;])# ?loud-failure: ?expect$/

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : []
}

function passageOf(outcome: Outcome, stream: StreamName): Passage {
  const { text, spillPath } = outcome[stream]
  // A running job's last line may be half written, and a cut stream's first line is half gone.
  if (outcome.status.kind === 'running')
    return { text: text.slice(0, text.lastIndexOf('\n') + 1), stream, unfinished: true }
  return { text: spillPath ? `…${text}` : text, stream, unfinished: false }
}

function findInPassage(passage: Passage, { inspected, inspector, builtins, users, dismiss }: Search): Located[] {
  if (passage.text === '') return []
  const lines = builtins ? matchCatalogue(passage, inspected.outcome, inspector.matcher) : []
  const findings = lines.length > 0 ? findByLine(lines, inspected, dismiss) : []
  return users ? [...users.findInStream(passage), ...findings] : findings
}

function findInResult(search: Search): Finding[] {
  const { inspected, users } = search
  const { outcome } = inspected
  const findings: Finding[] = users?.findAnywhere(outcome.text) ?? []
  if (users && outcome.channel === 'job')
    findings.push(...users.findAnywhere(`${outcome.stdout.text}\n${outcome.stderr.text}`))
  for (const stream of STREAMS) findings.push(...findInPassage(passageOf(outcome, stream), search))
  return findings
}

/** With `scanValue`, the user asks for what is in the tool's structured value, which the model may not get. */
function findInValue(search: Search): Finding[] {
  const { outcome } = search.inspected
  const { value } = outcome
  if (!search.inspector.scanValue || value === undefined || hasFailed(outcome)) return []
  const findings: Finding[] = search.users?.findAnywhere(JSON.stringify(value)) ?? []
  // A shell's value holds the streams that were just read, and those may have been redacted.
  if (outcome.channel !== 'other') return findings
  findings.push(...findInPassage({ text: stringsIn(value).join('\n'), stream: 'stdout', unfinished: false }, search))
  return findings.map(finding => ({ ...finding, fromValue: true }))
}

/** False if all that can be in the stream is displayed text. */
function mayBeLive(stream: StreamName, inspected: Inspected): boolean {
  const context = inspected.context(stream)
  return !context || context.producers.length > 0 || context.stderrWriters.length > 0
}

async function findInCutOutput(whole: Search, signal: AbortSignal | undefined): Promise<Finding[]> {
  const { inspected, users } = whole
  const findings: Finding[] = []
  for (const stream of STREAMS) {
    const path = inspected.outcome[stream].spillPath
    if (!path) continue
    const search = { ...whole, builtins: whole.builtins && mayBeLive(stream, inspected) }
    const find = (text: string): Located[] => [
      ...(users?.findAnywhere(text) ?? []),
      ...findInPassage({ text, stream, unfinished: true }, search),
    ]
    findings.push(...(await findInSpill(path, find, () => search.builtins || users?.hasRules === true, signal)))
  }
  return findings
}

/** Failures that no line shows. An answer hides an earlier failure just as exit 0 does. */
function findWithoutText({ inspected, inspector, builtins, dismiss }: Search, answered: boolean): Finding[] {
  const { statuses, status, command = '' } = inspected.outcome
  const { catalogue } = inspector.matcher
  const mayHideStatus = statuses !== undefined || (builtins && SEPARATOR.test(command))
  const call = status.kind === 'exited' && mayHideStatus ? inspected.call() : undefined
  if (!call) return []
  const findings = builtins ? [...findMissingLines(call, catalogue), ...findCutShort(call, catalogue)] : []
  const hidesFailures = statuses !== undefined && (builtins || answered || endsInAnswer(call))
  return hidesFailures ? [...findings, ...findByStatus(call, inspector, dismiss)] : findings
}

/** An answer is not a failure, and nor is it the exit 0 that `when: success` rules are about. */
function userRulesFor(outcome: Outcome, { userRules, overruns }: Inspector, answered: boolean): UserRule[] {
  const when = hasFailed(outcome) ? 'error' : 'success'
  const applies = (rule: UserRule): boolean => rule.when === 'any' || (rule.when === when && !answered)
  return userRules.filter(
    rule => rule.action !== 'off' && applies(rule) && listsTool(rule.tools, outcome.tool) && !overruns.isOff(rule),
  )
}

/** Why the built-in rules leave the outcome alone, whatever it holds. */
function whyNoBuiltins({ tool, command }: Outcome, { builtinRules, shellTools }: Inspector): Reason | undefined {
  if (!builtinRules || !listsTool(shellTools, tool)) return reason('other-tool')
  const expects = command?.includes('loud-failure') && EXPECT_COMMENT.test(command.trimEnd().slice(-40))
  return expects ? reason('expects-failure') : undefined
}

function silenceOf(outcome: Outcome, dismissals: Map<string, Reason>, exemption: Reason | undefined): Reason[] {
  if (outcome.reported?.size) return [reason('nothing-new')]
  if (dismissals.size > 0)
    return [...dismissals].map(([id, why]) => ({ ...why, text: `${id} matched, but ${why.text}` }))
  if (hasFailed(outcome)) return [reason('already-failed')]
  return [exemption ?? reason('no-match')]
}

export async function inspect(
  outcome: Outcome,
  inspector: Inspector,
  circumstances: Circumstances,
): Promise<Inspection> {
  const { answered = false, shown, signal } = circumstances
  if (outcome.channel === 'unknown') return { findings: [], silence: [reason('unknown-shape')] }
  // A Code Mode program may print the error that an inner block threw, which has had its notice.
  const repeatsBlock = outcome.tool === 'run_code' && outcome.text.includes(OUTPUT_DIVIDER)
  if (repeatsBlock) return { findings: [], silence: [reason('inner-block')] }

  const { catalogue } = inspector.matcher
  const dismissals = new Map<string, Reason>()
  const dismiss: Dismiss = (id, why) => void dismissals.set(id, why)
  const inspected = new Inspected(outcome, catalogue)
  const exemption = whyNoBuiltins(outcome, inspector)
  const rules = userRulesFor(outcome, inspector, answered)
  const users = rules.length > 0 ? new UserSearch(rules, inspected, catalogue, dismiss) : undefined
  const search: Search = { inspected, inspector, builtins: !exemption && !hasFailed(outcome), users, dismiss }

  const found = [...findInResult(search), ...findInValue(search)]
  const wasCut = (outcome.stdout.spillPath ?? outcome.stderr.spillPath) !== undefined
  if (inspector.scanSpill && wasCut) found.push(...(await findInCutOutput(search, signal)))
  if (!exemption) found.push(...findWithoutText(search, answered))

  if (circumstances.explains) users?.explainOtherCommands(outcome.text)

  const overruns = users && inspector.overruns.record(users)
  const all = found.map(finding => configured(finding, inspected, inspector, answered, dismiss))
  const findings = merge(all, outcome).filter(finding => !wasSaidBefore(finding, inspector, circumstances, dismiss))
  if (findings.length === 0) return { findings, silence: silenceOf(outcome, dismissals, exemption), overruns }
  return {
    findings: shown === undefined ? findings : withoutUnseenText(findings, shown),
    silence: [],
    overruns,
    denied: showsDenial(outcome, catalogue),
    flow: inspected.call()?.flow,
  }
}
