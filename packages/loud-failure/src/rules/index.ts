import { isCatchAll } from 'dsh-exit-core'
import type { Catalogue, Rule } from 'dsh-exit-core'
import { rules as c } from './c.ts'
import { rules as documents } from './documents.ts'
import { rules as dotnet } from './dotnet.ts'
import { rules as general } from './general.ts'
import { rules as git } from './git.ts'
import { rules as go } from './go.ts'
import { rules as javascript } from './javascript.ts'
import { rules as jvm } from './jvm.ts'
import { rules as perl } from './perl.ts'
import { rules as php } from './php.ts'
import { rules as powershell } from './powershell.ts'
import { rules as programs } from './programs.ts'
import { rules as python } from './python.ts'
import { rules as ruby } from './ruby.ts'
import { rules as rust } from './rust.ts'
import { rules as shell } from './shell.ts'
import { rules as tasks } from './tasks.ts'

const RULES: Rule[] = [
  ...python,
  ...javascript,
  ...go,
  ...rust,
  ...c,
  ...jvm,
  ...dotnet,
  ...ruby,
  ...php,
  ...perl,
  ...documents,
  ...tasks,
  ...git,
  ...shell,
  ...powershell,
  ...programs,
  ...general,
]

/** How each test runner ends a run that passed. */
const PASSED = [
  /^(?:=+ | {1,2})?[1-9]\d* (?:passed|passing)\b(?![^\n]{0,80}\b[1-9]\d{0,6} (?:failed|errors?))/, // pytest, Playwright, Mocha, doctest
  /^OK(?:$| \()/, // unittest, PHPUnit
  /^ {0,6}Tests:? {1,8}(?:\d+ skipped, )?[1-9]\d* passed/, // Jest, Vitest
  /^(?:[ℹ#] fail 0| 0 fail)$/, // node:test, Bun
  /^(?:ok {2}\t|PASS$|--- PASS: )/, // Go
  /^test result: ok\./, // Cargo
  /^(?:\[INFO\] )?BUILD SUCCESS|^Passed! |^100% tests passed|^Result: PASS/, // Maven, Gradle, dotnet, CTest, prove
  /^[1-9]\d* (?:examples?|runs, \d+ assertions), 0 failures/, // RSpec, Minitest
]

export const CATALOGUE: Catalogue = {
  // A line belongs to the first rule that applies, so the catch-alls go last.
  rules: RULES.toSorted((a, b) => Number(isCatchAll(a)) - Number(isCatchAll(b))),
  passed: new RegExp(PASSED.map(pattern => pattern.source).join('|'), 'gm'),
}
