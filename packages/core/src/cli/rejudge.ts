// Judges a session's results again. A log has no statuses, nor all of the output, so some verdicts cannot be replayed.
import type { Outcome } from '../outcome/outcome.ts'
import type { Plugin, RuleRow } from '../plugin/plugin.ts'
import type { Verdict } from '../plugin/verdict.ts'
import { analyse } from '../shell/analyse.ts'
import { losesStatus } from '../shell/step.ts'
import type { PastResult } from './history.ts'
import { inTypedOrder, withTypedStatuses } from './typed-statuses.ts'

export interface Rejudged {
  kind: Verdict['kind']
  rules: string[]
  /** By rule id, the line of output that it matched. */
  lines?: Record<string, string | undefined> | undefined
  warning?: string | undefined
  /** It rests on something that the log lacks, which is taken from what was said at the time. */
  assumed?: true
}

const MAX_TRIED_STEPS = 64
const STATED_CODE = /\bexited (-?[1-9]\d*)/
/** It is an error even for the programs whose 1 is an answer. */
const SOME_FAILURE = 2

/** Which rules a block or a notice names. An annotation names none. */
const namedIn = (words: string, ids: string[]): string[] => ids.filter(id => words.includes(id))

const hasSameRule = ({ rules }: Rejudged, { words }: PastResult['earlier']): boolean => namedIn(words, rules).length > 0

function isSame(now: Rejudged, earlier: PastResult['earlier']): boolean {
  if (now.kind !== earlier.kind) return false
  return now.kind === 'silent' || now.kind === 'annotation' || hasSameRule(now, earlier)
}

/** The status of the step at `index`, if the one at `last` ended the command. */
function statusBeside(index: number, last: number, exitCode: number): number | string {
  if (index === last) return exitCode
  return index < last ? 0 : 'skipped'
}

/** The records that the result may have had, in the form of `check --statuses`. */
function possibleRecords({ outcome, earlier }: PastResult, plugin: Plugin): (number | string)[][] {
  const flow = analyse(outcome.command ?? '', outcome.shell, plugin.catalogue)
  if (!flow.known || outcome.status.kind !== 'exited') return []
  const steps = inTypedOrder(flow)
  const exitCode = outcome.status.code
  const allWell: (number | string)[][] = exitCode === 0 ? [steps.map(() => 0)] : []
  if (earlier.kind === 'silent') return allWell

  const stated = Number(STATED_CODE.exec(earlier.words)?.[1] ?? SOME_FAILURE)
  const places = [...steps.keys()].slice(0, MAX_TRIED_STEPS)
  // `grep x f && make` with exit 1: one step has the exit code, and the rest are skipped.
  const endings =
    exitCode === 0 ? allWell : places.map(at => steps.map((_, index) => statusBeside(index, at, exitCode)))
  // `./migrate | tail`, `./migrate | grep x`: a step whose status was lost may have failed as well.
  const lost = places.filter(at => losesStatus(steps[at]!))
  const withFailure = endings
    .toReversed()
    .flatMap(record => lost.filter(at => record[at] === 0).map(at => record.with(at, stated)))
  return [...endings, ...withFailure.slice(0, MAX_TRIED_STEPS)]
}

/** Output that was cut off, or that of a job which nobody read. Nor does a log say which sandbox a call ran in. */
function lacksEvidence({ outcome, earlier }: PastResult): boolean {
  return Boolean(outcome.stdout.partial || outcome.stderr.partial) || /\bsandbox\b/.test(earlier.words)
}

/** Takes one session's results, in order. */
export class Rejudge {
  private readonly plugin: Plugin
  private readonly rules: RuleRow[]
  /** Words that are said only once in a conversation. */
  private readonly said = new Set<string>()
  /** Jobs with a verdict that could not be replayed. At the time, their later reads did not repeat it. */
  private readonly assumedJobs = new Set<string | undefined>()

  /** `rules` are those in effect. */
  constructor(plugin: Plugin, rules: RuleRow[]) {
    this.plugin = plugin
    this.rules = rules
  }

  async next(past: PastResult): Promise<Rejudged> {
    const { outcome, earlier } = past
    // Judging adds to it, and each try with a record must start from here.
    const reported = new Set(outcome.reported)
    const fromLog = await this.judge(outcome, past, this.said)
    if (fromLog.kind === earlier.kind) return fromLog
    if (earlier.kind === 'silent' && this.assumedJobs.has(outcome.jobId)) return { kind: 'silent', rules: [] }
    // Someone who tries a rule of their own wants to see what it does to the text.
    const isTried = this.rules.some(rule => rule.origin === 'config' && fromLog.rules.includes(rule.id))
    if (isTried) return fromLog

    const tries = await this.withEachRecord(past, reported)
    // The record that a rule spoke of may get another verdict from that rule today.
    const bySameRule = fromLog.kind === 'silent' ? tries.find(tried => hasSameRule(tried, earlier)) : undefined
    const asEarlier = tries.find(tried => isSame(tried, earlier)) ?? bySameRule ?? this.withMissingEvidence(past)
    if (!asEarlier) return fromLog
    if (outcome.jobId !== undefined) this.assumedJobs.add(outcome.jobId)
    return { ...asEarlier, assumed: true }
  }

  private async judge(outcome: Outcome, { announced }: PastResult, said: Set<string>): Promise<Rejudged> {
    const isFirstTime = (words: string): boolean => !said.has(words) && Boolean(said.add(words))
    const verdict = await this.plugin.judge(outcome, { announced, isFirstTime })
    const warning = verdict.warning?.summary
    if (verdict.kind === 'silent') return { kind: 'silent', rules: [], warning }
    // An announcement cannot be blocked.
    const kind = announced && verdict.kind === 'block' ? 'notice' : verdict.kind
    return { kind, rules: verdict.rules, lines: verdict.lines, warning }
  }

  /** What these rules say with each record that the result may have had, up to one that gives what was said then. */
  private async withEachRecord(past: PastResult, reported: Set<string>): Promise<Rejudged[]> {
    const { outcome, earlier } = past
    if (!this.plugin.config.recordStatuses) return []
    const tries: Rejudged[] = []
    for (const record of possibleRecords(past, this.plugin)) {
      const recorded = withTypedStatuses({ ...outcome, reported: new Set(reported) }, record, this.plugin.catalogue)
      const tried = await this.judge(recorded, past, new Set())
      tries.push(tried)
      if (isSame(tried, earlier)) break
    }
    return tries
  }

  /** What was said at the time, if it may rest on what the log lacks, and its rule is still in effect. */
  private withMissingEvidence(past: PastResult): Rejudged | undefined {
    const { kind, words } = past.earlier
    if (!lacksEvidence(past)) return undefined
    const rules = namedIn(
      words,
      this.rules.map(rule => rule.id),
    )
    return rules.length > 0 || kind === 'annotation' ? { kind, rules } : undefined
  }
}
