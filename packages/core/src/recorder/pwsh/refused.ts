// A policy or an antivirus can keep PowerShell from loading recorder.ps1.
import { plain } from '../../text/text.ts'
import type { Log, Refusal } from '../backend.ts'
import { hasStarted } from './log.ts'

export const ALLOW_LOCAL_SCRIPTS = 'Set-ExecutionPolicy -Scope CurrentUser RemoteSigned'

/** Windows PowerShell 5.1 translates its messages and breaks their lines, but not the names of exceptions. */
const BY_POLICY = /PSSecurityException|about_Execution_Policies|running scripts is disabled|not digitally signed/
/** Nothing at all runs then. An antivirus's verdict comes as such an error too. */
const SYNTAX_ERROR = /ParserError/
const BY_ANTIVIRUS = /malicious ?content/i

/** For a shell that ended by itself. Undefined if it loaded the script, or the command is why it did not. */
export function whyNotLoaded(log: Log, stderr: string): Refusal | undefined {
  if (hasStarted(log)) return undefined
  const complaint = plain(stderr)
  if (BY_POLICY.test(complaint))
    return { refusal: `the execution policy forbids scripts; "${ALLOW_LOCAL_SCRIPTS}" allows local ones` }
  if (SYNTAX_ERROR.test(complaint) && !BY_ANTIVIRUS.test(complaint)) return undefined
  return { refusal: 'recorder.ps1 did not start, as when an antivirus or a policy refuses it', isFinal: true }
}
