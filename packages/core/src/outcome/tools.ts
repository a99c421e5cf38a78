// The names of the harness's shell tools.
import type { Shell } from '../shell/syntax/tree.ts'

/** The tools that run a command, each named after its shell. */
export const COMMAND_TOOLS: readonly string[] = ['bash', 'pwsh']
/** The tool that reads a background job. */
export const JOB_TOOL = 'job_output'
export const SHELL_TOOLS: readonly string[] = [...COMMAND_TOOLS, JOB_TOOL]

export const shellOf = (tool: unknown): Shell => (tool === 'pwsh' ? 'pwsh' : 'bash')
