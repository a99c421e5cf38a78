// What benign-exit's engine is told besides the programs and their answers.
import type { AnswerCatalogue } from '../../answers/rule.ts'
import type { Catalogue } from '../../shell/programs/catalogue.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Step } from '../../shell/step.ts'
import { words } from '../common.ts'
import { MISREADINGS } from './misreadings.ts'
import { SANDBOX_LIMITS } from './sandbox-limits.ts'
import { SIGNS } from '../any-program/signs.ts'

const SHELLS = words('bash sh dash zsh pwsh powershell source .')
const SHELL_SCRIPT = /\.(?:sh|bash|zsh|ps1|bat|cmd)$/i

function carriesOn({ invocation }: Step): boolean {
  const { name } = invocation
  // `./run.sh`, `bash run`: a script exits with the status of its last command.
  if (SHELL_SCRIPT.test(name) || SHELLS.includes(name)) return true
  if (name === 'make') return hasFlag(invocation, ['-i', '--ignore-errors'])
  // `perl -ne …` skips a file that it cannot open, and jq a record that raises an error.
  return name === 'jq' || (name === 'perl' && hasFlag(invocation, ['-n', '-p']))
}

export const ANSWER_FACTS: Omit<AnswerCatalogue, keyof Catalogue | 'rules'> = {
  signs: SIGNS,
  carriesOn,
  misreadings: MISREADINGS,
  sandboxLimits: SANDBOX_LIMITS,
}
