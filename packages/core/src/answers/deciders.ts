// Whose code can the command's exit code be, and does it arrive unchanged?
import { isDiscarded } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { StepJudge } from '../steps/judged.ts'
import { isProgram } from '../shell/syntax/powershell/commands.ts'

/** `…; exit $LASTEXITCODE` */
const passesCodeOn = ({ tree }: Flow): boolean => tree.type === 'list' && tree.passesCode === true

/** PowerShell exits 1 for any failure, unless the command passes the code on. */
export const shellCollapsesCodes = (flow: Flow): boolean => flow.shell === 'pwsh' && !passesCodeOn(flow)

/** `git diff --quiet; if ($LASTEXITCODE) { "changed" }; exit $LASTEXITCODE`: the last program that ran. */
function lastPrograms({ steps }: Flow, judge: StepJudge): Step[] {
  const programs: Step[] = []
  for (const step of steps.toReversed()) {
    const { ran } = judge(step)
    // A cmdlet, a string or an assignment leaves `$LASTEXITCODE` as it was.
    if (ran.kind === 'skipped' || !isProgram(step.syntax)) continue
    programs.push(step)
    const surelyRan = ran.kind === 'ran' || !(step.position.optional || step.position.after)
    if (surelyRan) break
  }
  return programs
}

/** The steps whose failure can become the exit code. */
export function decidersOf(flow: Flow, judge: StepJudge): Set<Step> {
  return new Set(passesCodeOn(flow) ? lastPrograms(flow, judge) : flow.steps.filter(step => !isDiscarded(step)))
}
