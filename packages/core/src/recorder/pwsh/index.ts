// PowerShell calls recorder.ps1 before the command. It notes `$LASTEXITCODE` whenever a command is looked up, and
// writes the log as the shell exits.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Backend, SelfCheck } from '../backend.ts'
import { decode } from './decode.ts'
import { plan } from './plan.ts'
import { whyNotLoaded } from './refused.ts'

const SCRIPT = fileURLToPath(new URL('./recorder.ps1', import.meta.url))

/** It shows that `$?` and the exit code are kept, and that a code goes to the right one of two calls of a program. */
function selfCheck(exitWith: (code: number) => string): SelfCheck {
  const [first, skipped, last] = [exitWith(3), exitWith(6), exitWith(4)]
  return {
    command: `function f { $? }; ${first}; if (f) { ${skipped} } else { ${last} }; "[$($Error.Count)]"; exit 5`,
    stdout: '[0]',
    exitCode: 5,
    codes: { 'exit 3': 3, 'exit 4': 4 },
  }
}

export const pwsh: Backend = {
  shell: 'pwsh',
  usesPipe: false,
  // A script that runs from a temporary folder is what security software looks for.
  startupFile: { path: SCRIPT, text: readFileSync(SCRIPT, 'utf8'), mayBeCopied: false },
  selfCheck: selfCheck(code => (process.platform === 'win32' ? `cmd /d /c exit ${code}` : `/bin/sh -c 'exit ${code}'`)),
  mayHideStatus: () => true,
  runs: ({ argv }, command) => argv.at(-2) === '-Command' && argv.at(-1)!.endsWith(command),
  plan,
  decode,
  whyNotLoaded,
}
