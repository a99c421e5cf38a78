// One long-lived bash. We add to what is typed into it, and only listen to what it prints.
import { randomUUID } from 'node:crypto'
import type { Readable } from 'node:stream'
import type { Catalogue } from '../../shell/programs/catalogue.ts'
import { MAX_LOG_BYTES } from '../backend.ts'
import type { Recording } from '../recording.ts'
import { amendLine, quoted, readLine, REPORT_START } from './line.ts'
import type { Additions, Line } from './line.ts'
import { planCommand, whyLeftAlone, whyNotPlain } from './plan.ts'
import { readReport } from './report.ts'
import type { Report } from './report.ts'

/** A tool call that is about to be typed. */
export interface TypedCall {
  recording: Recording
  catalogue: Catalogue
}

const PROMPT = String.raw`\x1B\]133;D;\d{1,3}\x07(?:\x1B\[\?2004h)?dsh> `
const COMMAND_START = '__DSH_PERSISTENT_BASH_START_'
const EVENTS = new RegExp(`(${PROMPT})|${COMMAND_START}|${REPORT_START}([^\x07]*)(\x07?)`, 'g')
/** No event but a report is longer. */
const MAX_EVENT_CHARS = 40
/** After one of these, a shell that was left alone is worth another look. */
const MAY_RESTORE = /DEBUG|set \+|set -o emacs|\bun(?:set|alias)\b|\bexit\b/
const STARTS_JOB = /(?<![&<>|])&(?![&>])/

export class PersistentShell {
  /** Otherwise a typed line may go to a program, such as `cat` or `python`, and must stay as it is. */
  private isAtPrompt = true
  /** The latest, and whether it is of the line before this one. */
  private report: Report | undefined
  private isReportFresh = false
  private mayHaveJob = false
  private whyLeftAlone: string | undefined
  private awaited: { id: string; recording: Recording | undefined } | undefined
  private unread = ''

  /** Call it only once the harness is reading `output`, or the stream would start to flow too early. */
  constructor(output: Readable) {
    output.on('data', (chunk: Buffer | string) => this.read(chunk.toString('latin1')))
  }

  /** Why the next command would not be recorded. */
  whyNot(): string | undefined {
    if (this.whyLeftAlone) return this.whyLeftAlone
    if (!this.isAtPrompt) return 'the persistent shell is still running an earlier command'
    if (!this.report || !this.isReportFresh) return "the persistent shell's last line did not run to its end"
    return whyNotPlain(this.report)
  }

  /** What to type in place of `typed`. Without a call, as when no plugin is loaded, that is `typed` itself. */
  amend(typed: string, call: TypedCall | undefined): string {
    const line = call && this.isAtPrompt && !this.whyLeftAlone ? readLine(typed) : undefined
    const isCalls = call && line?.call?.quotedCommand === quoted(call.recording.command)
    if (call && !isCalls) call.recording.refusal = this.whyNot() ?? 'the harness typed a line that we do not know'
    const amended = line ? this.amendKnown(line, isCalls ? call : undefined) : typed
    if (!line) this.awaited = undefined
    if (MAY_RESTORE.test(typed)) this.whyLeftAlone = undefined
    this.mayHaveJob ||= STARTS_JOB.test(typed)
    this.isAtPrompt = false
    this.isReportFresh = false
    return amended
  }

  private amendKnown(line: Line, call: TypedCall | undefined): string {
    const id = randomUUID().slice(0, 8)
    this.awaited = { id, recording: call?.recording }
    // From bash 5.3 any command announces a job that has ended, and before the start the model would miss that.
    const place = this.mayHaveJob && line.call ? 'after the start' : 'first'
    const history = this.report?.options.includes('history') === false ? 'off' : place
    return amendLine(line, { id, history, recorder: call ? this.recorderFor(call) : 'off' })
  }

  private recorderFor({ recording, catalogue }: TypedCall): Additions['recorder'] {
    recording.inherited = this.report?.names
    const refusal = this.whyNot()
    const planned = refusal ? { refusal } : planCommand(recording.command, this.report!, catalogue)
    recording.refusal = 'refusal' in planned ? planned.refusal : undefined
    if ('refusal' in planned) return 'off'
    recording.flow = planned.flow
    return planned.recorder
  }

  private read(chunk: string): void {
    const text = this.unread + chunk
    // An event may be split between two chunks.
    let keepFrom = Math.max(0, text.length - MAX_EVENT_CHARS)
    for (const { 0: event, 1: prompt, 2: report, 3: bell, index } of text.matchAll(EVENTS)) {
      if (prompt) this.isAtPrompt = true
      // A line that was typed ahead starts after the report and the prompt of the one before.
      if (event === COMMAND_START) this.isAtPrompt = false
      if (bell) this.take(report!)
      const isOpen = bell === '' && event.length < MAX_LOG_BYTES
      keepFrom = isOpen ? index : Math.max(keepFrom, index + event.length)
    }
    this.unread = text.slice(keepFrom)
  }

  private take(text: string): void {
    const report = this.awaited && readReport(text, this.awaited.id)
    if (!report) return
    const { recording } = this.awaited!
    this.awaited = undefined
    this.report = report
    this.isReportFresh = true
    this.mayHaveJob = report.hasJob
    this.whyLeftAlone = whyLeftAlone(report)
    if (!recording) return
    recording.exitCode = report.exitCode
    recording.log = Promise.resolve(report.log)
  }
}
