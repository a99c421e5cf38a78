// bash reads recorder.bash before the command. Its traps write a record before each command, and one at the end.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Backend } from '../backend.ts'
import { decode } from './decode.ts'
import { plan } from './plan.ts'

const SCRIPT = fileURLToPath(new URL('./recorder.bash', import.meta.url))
/** Without one of these, a command has only one status. The `&` of `2>&1` is none. */
const SEVERAL_STEPS = /[|;\n]|(?<![<>])&(?!>)/

export const bash: Backend = {
  shell: 'bash',
  usesPipe: true,
  startupFile: { path: SCRIPT, text: readFileSync(SCRIPT, 'utf8'), mayBeCopied: true },
  selfCheck: {
    // Only builtins, so that it depends on nothing in the PATH. The last word shows a variable that was left set.
    command: `(exit 3) | (exit 4); test -d ''; echo "$? $_." \${!DSH_STEPS*}; exit 5`,
    stdout: '1 .',
    exitCode: 5,
    codes: { 'exit 3': 3, 'exit 4': 4, "test -d ''": 1 },
  },
  mayHideStatus: command => SEVERAL_STEPS.test(command),
  runs: ({ argv }, command) => argv.at(-2) === '-c' && argv.at(-1) === command,
  plan,
  decode,
}
