// Runs the catalogue over one outcome's text, and keeps each rule's weightiest hit.
import type { Outcome } from '../outcome/outcome.ts'
import type { Hit, Scanner } from '../rules/scanner.ts'
import { plain } from '../rules/text.ts'
import { analyse } from '../shell/analyse.ts'
import { programName } from '../shell/invocation.ts'
import { isShellLabel } from '../shell/messages.ts'
import { traceSources } from '../shell/sources.ts'
import type { Sources, StreamName } from '../shell/sources.ts'
import { excerptOf, NEARBY_CHARS, withSummary } from './excerpt.ts'
import type { Action, Finding, Rule } from './rule.ts'
import type { Scene } from './scene.ts'
import { weigh, weighBlind } from './weigh.ts'
import type { Weight } from './weigh.ts'

export interface Builtins {
  scan: Scanner<Rule>
  /** The summary of a test run that passed, with flags `gm`. */
  passed: RegExp
  /** The action of each rule, after configuration. */
  actions: ReadonlyMap<string, Action>
}

export interface Passage {
  text: string
  stream: StreamName
  /** More of the stream follows, so a rule that needs all of it has to wait. */
  unfinished: boolean
}

/** A finding and the offset of its line in `text`, the passage without colour. */
export interface Located extends Finding {
  text: string
  start: number
}

/** Or why the command is not understood. */
type Scenes = Record<StreamName, Scene> | string

/** Whether `name` is a word of the command, or the end of a path in it. */
function mentions(command: string, name: string): boolean {
  for (let at = command.indexOf(name); at >= 0; at = command.indexOf(name, at + 1)) {
    if (!/[\w.-]/.test(command[at - 1] ?? '') && !/[a-z/=:_-]/i.test(command[at + name.length] ?? '')) return true
  }
  return false
}

function conditionsHold(rule: Rule, { command = '', shell }: Outcome, texts: string[], unfinished: boolean): boolean {
  const { needs, unless, needsCommand, unlessCommand, passEnd } = rule
  if (unfinished && rule.kind === 'warning' && (unless ?? passEnd)) return false
  return (
    (rule.shell ?? shell) === shell &&
    (needsCommand?.test(command) ?? true) &&
    !unlessCommand?.test(command) &&
    texts.some(text => needs?.test(text) ?? true) &&
    !texts.some(text => unless?.test(text))
  )
}

function isStale({ passEnd }: Rule, text: string, from: number): boolean {
  const [first, ...later] = passEnd
    ? [...text.slice(from).matchAll(new RegExp(passEnd, 'gm'))].map(match => match[1])
    : []
  return first !== undefined && later.includes(first)
}

/** The built-in rules at work on one outcome. The command is parsed only when a line matches. */
export class BuiltinSearch {
  /** Why matching lines were passed over, by rule id. */
  dismissed: Map<string, string> | undefined
  private analysed: Scenes | undefined
  private readonly builtins: Builtins
  private readonly outcome: Outcome

  constructor(builtins: Builtins, outcome: Outcome) {
    this.builtins = builtins
    this.outcome = outcome
  }

  /** False if all that can be in the stream is displayed text. */
  mayBeLive(stream: StreamName): boolean {
    const scenes = this.scenes()
    return typeof scenes === 'string' || scenes[stream].runners.length > 0 || scenes[stream].complainers.length > 0
  }

  find({ text: raw, stream, unfinished }: Passage): Located[] {
    const text = plain(raw)
    const command = this.outcome.command ?? ''
    const hits = this.builtins.scan(text, label => {
      const name = programName(label.trimEnd())
      return name !== '' && (mentions(command, name) || isShellLabel(name))
    })
    return hits.length === 0 ? [] : this.weighAll(hits, { text, stream, unfinished })
  }

  private scenes(): Scenes {
    if (this.analysed) return this.analysed
    const { outcome } = this
    const flow = outcome.command === undefined ? undefined : analyse(outcome.command, outcome.shell)
    if (!flow?.known) return (this.analysed = flow?.reason ?? 'there is no command')
    const { stdout, stderr } = traceSources(flow)
    const scene = ({ runners, viewers, complainers }: Sources): Scene => ({
      outcome,
      flow,
      runners,
      viewers,
      complainers,
    })
    return (this.analysed = { stdout: scene(stdout), stderr: scene(stderr) })
  }

  private weighAll(hits: Hit<Rule>[], { text, stream, unfinished }: Passage): Located[] {
    const {
      outcome,
      builtins: { passed },
    } = this
    const elsewhere = plain(
      unfinished
        ? `${outcome.stdout.text}\n${outcome.stderr.text}`
        : outcome[stream === 'stdout' ? 'stderr' : 'stdout'].text,
    )
    let lastPassAt: number | undefined
    const lastPass = (): number =>
      (lastPassAt ??= elsewhere.search(passed) >= 0 ? Infinity : ([...text.matchAll(passed)].at(-1)?.index ?? -1))
    const applies = new Map<Rule, boolean>()
    const found = new Map<Rule, Located>()
    const live = new Set<Rule>()

    for (const hit of hits) {
      const { line, start, end } = hit
      for (const rule of hit.rules) {
        if (!applies.has(rule)) applies.set(rule, conditionsHold(rule, outcome, [text, elsewhere], unfinished))
        if (!applies.get(rule)) continue
        if (live.has(rule)) {
          if (rule.kind === 'verdict') found.get(rule)!.excerpt = withSummary(found.get(rule)!.excerpt, rule, line)
          break
        }
        const scenes = this.scenes()
        const first = start < 1000 && !text.slice(0, start).trimStart().includes('\n')
        const nearby = text.slice(Math.max(0, start - 100), rule.kind === 'crash' ? end + NEARBY_CHARS : end)
        const sighting = { rule, line, stream, first, nearby, testsPassed: () => lastPass() > start }
        const weight =
          typeof scenes === 'string' ? weighBlind(sighting, outcome, scenes) : weigh(sighting, scenes[stream])
        if (!weight) continue
        const finding = weight.level === 'live' || !found.has(rule) ? this.conclude(rule, weight, hit, text) : undefined
        if (finding) found.set(rule, finding)
        if (finding && weight.level === 'live') live.add(rule)
        break
      }
    }
    return [...found.values()]
  }

  private conclude(rule: Rule, { level, reason, culprit }: Weight, hit: Hit<Rule>, text: string): Located | undefined {
    const action = this.builtins.actions.get(rule.id) ?? 'off'
    const dismissal =
      level === 'none' ? reason : isStale(rule, text, hit.end) ? 'a later pass replaced that one' : undefined
    if (dismissal || action === 'off') (this.dismissed ??= new Map()).set(rule.id, dismissal ?? 'the rule is off')
    if (dismissal) return undefined
    const scenes = this.scenes()
    const owner = typeof scenes === 'string' ? undefined : scenes.stdout.flow.steps.findLast(step => !step.discard)
    return {
      id: rule.id,
      action: level === 'live' || action === 'off' ? action : 'context',
      message: rule.message,
      excerpt: excerptOf(rule, hit, text),
      reason,
      rule,
      culprit,
      owner,
      text,
      start: hit.start,
    }
  }
}
