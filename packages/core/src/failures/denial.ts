// The harness marks a sandbox's denial only on a non-zero exit, so `go vet 2>&1 | tail` gets no marker.
import type { Outcome } from '../outcome/outcome.ts'
import type { Catalogue } from '../shell/programs/catalogue.ts'
import { linesOf } from '../text/text.ts'

/** Whether the call ran in a sandbox, and its output has the words with which that sandbox's refusal is passed on. */
export function showsDenial({ sandbox, stdout, stderr }: Outcome, { phrases }: Catalogue): boolean {
  if (!sandbox) return false
  const translations = (denial: string): string[] => phrases.denials.find(group => group.includes(denial)) ?? [denial]
  const denials = (sandbox.denials ?? []).flatMap(translations)
  const lines = linesOf(`${stderr.text}\n${stdout.text}`.toLowerCase())
  return lines.some(line => denials.some(denial => line.includes(denial)) && !phrases.notSandbox.test(line))
}
