// The message with which the harness tells an agent that a job has ended unread.
import { fieldsOf } from './fields.ts'
import type { ToolCall } from './outcome.ts'
import { JOB_TOOL } from './tools.ts'

const OPENING = /^background job (\S+)/
const STATUS = String.raw`\) finished \[status: (\w+)(?:, ([^\n]*))?\]\. `
/** Later releases put short output into the message, which consumes it. The command is then cut to one line. */
const WITH_OUTPUT = new RegExp(String.raw`^[^\n]*${STATUS}(?:No new output\.$|Output:\n([^]*))`)
const WITHOUT_OUTPUT = new RegExp(String.raw`${STATUS}[^\n]*$`)

export function isAnnouncement(source: unknown): boolean {
  const { kind, plugin } = fieldsOf(source)
  return kind === 'tool-jobs' || plugin === 'tool-jobs'
}

/**
 * The announcement as the read of the job that it stands for. `describe` gives what else is known of the job, in
 * the fields of a `job_output` result.
 */
export function announcementAsRead(
  message: string,
  describe: (id: string) => object | undefined,
): ToolCall | undefined {
  const id = OPENING.exec(message)?.[1]
  if (id === undefined) return undefined
  const inline = WITH_OUTPUT.exec(message)
  const [, status, detail, output] = inline ?? WITHOUT_OUTPUT.exec(message) ?? []
  const text = output === undefined ? '' : `${output}\n`
  const job = { id, status, detail, ...describe(id) }
  return { tool: JOB_TOOL, args: {}, isError: false, value: { text, job }, text, leavesOutput: !inline }
}
