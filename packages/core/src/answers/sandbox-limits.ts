// In a sandbox `pgrep server` finds nothing while the server runs. The annotation has to say so.
import type { Outcome, Sandbox } from '../outcome/outcome.ts'
import type { Step } from '../shell/step.ts'
import { escapeRegExp } from '../text/text.ts'
import type { SandboxLimit } from './rule.ts'

/** `test -f /tmp/app/a` is about a real file, if the workspace is /tmp/app. */
function withoutWorkspace(command: string, { workspace }: Sandbox): string {
  return workspace ? command.replace(new RegExp(`${escapeRegExp(workspace)}(?![\\w.-])`, 'g'), '.') : command
}

/** The limits of the call's sandbox that may have shaped its answer. Any step counts, as `ps` does in `ps | grep x`. */
export function limitsOn(steps: Step[], outcome: Outcome, limits: readonly SandboxLimit[]): SandboxLimit[] {
  const { sandbox, command = '' } = outcome
  if (!sandbox) return []
  const paths = withoutWorkspace(command, sandbox)
  const isConcerned = ({ concerns, path }: SandboxLimit): boolean =>
    steps.some(step => concerns?.(step)) || path?.test(paths) === true
  return limits.filter(limit => limit.holdsIn(sandbox) && isConcerned(limit))
}
