// With recorded statuses, in real bash. `./job CODE [TEXT]` is a program that no rule knows.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { recordedOutcome } from '../../core/test/recorded.ts'
import { needs, scratch } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const { judge } = configure({})

async function verdictOn(command) {
  const cwd = scratch()
  writeFileSync(join(cwd, 'job'), '#!/bin/sh\ntest -z "$2" || echo "$2" >&2\nexit $1\n', { mode: 0o755 })
  writeFileSync(join(cwd, 'a.txt'), 'alpha\n')
  writeFileSync(join(cwd, 'env'), 'A=1\n')
  const outcome = await recordedOutcome(command, { cwd })
  expect(outcome.statuses, 'it was recorded').toBeDefined()
  return judge(outcome, {})
}

test.each([
  ['./job 0 | grep zz', "no matching lines — grep's answer; job exited 0)"],
  ['./job 0 "KeyError: 1" 2>&1 | grep zz', 'job exited 0)'],
  ['./job 0 "Compiling demo" && grep zz a.txt', 'not an error)'],
  ['sh job 0 | grep zz', 'sh exited 0)'],
  ['./job 0 "3 passed, 0 failed, errors: 0" 2>&1; echo errors:; grep zz a.txt', 'not an error)'],
  ['source ./env && ./job 0 && grep zz a.txt', "grep's answer"],
  ['./job 0 2>/dev/null; export A=1; grep zz a.txt', "grep's answer"],
  ['./job 0 "Compiling demo" && grep zz a.txt', "grep's answer"],
  ['test -f a.txt && grep zz a.txt', "no matching lines — grep's answer, not an error)"],
  ['test -f missing && ./job 0 && grep zz a.txt', "condition is false — test's answer, not an error; steps after"],
  ['grep zz a.txt 2>/dev/null; grep zz a.txt', "grep's answer"],
  ['for f in a.txt env; do grep -q alpha $f 2>/dev/null; done', 'no matching lines'],
  ['v=$(grep alpha a.txt); ./job 0; grep zz a.txt', "grep's answer"],
  ['./job 0 "Compiling demo"; nice ./job 0; grep zz a.txt', "grep's answer"],
  ['python3 -c "import nosuch" 2>/dev/null && echo have || echo missing; grep zz a.txt', "grep's answer"],
  ['if ls missing &>/dev/null; then echo there; fi; grep zz a.txt', "grep's answer"],
  ['has() { ./job 0; grep "$1" a.txt; }; has zz', "grep's answer"],
  ['(cd . && ./job 0; true) | grep zz', "grep's answer; job exited 0"],
  ['set -o pipefail; ./job 0; seq 200000 | head -1', 'exit 141'],
])('%j is annotated', async (command, words) => expect((await verdictOn(command)).line).toContain(words))

test.each([
  ['./job 1 | grep zz', 'recorded-failure'],
  ['./job 1 && grep zz a.txt', 'no-answer'],
  ['./job 2 || echo failed; grep zz a.txt', 'recorded-failure'],
  ['cat missing 2>/dev/null >copy || echo none; grep zz copy', 'recorded-failure'],
  ['cd missing 2>/dev/null && ls || echo none; grep zz a.txt', 'recorded-failure'],
  ['./job 2 || true; grep zz a.txt', 'recorded-failure'],
  ['grep zz missing 2>/dev/null; grep zz a.txt', 'recorded-failure'],
  ['for c in 1 0; do ./job $c; done; grep zz a.txt', 'recorded-failure'],
  ['./job 0 "error: no input" | grep zz', 'stderr-line'],
  ['./job 0 "upload failed" | grep zz', 'stderr-line'],
  ['for f in a.txt env; do grep -s alpha $f >out; done 2>/dev/null', 'hidden-setup'],
  ['./job 0 working; jq -e .a <<< {}', 'stderr-line'],
  ['./job 0 "working"; cat a.txt; (cat a.txt); grep zz a.txt', 'stderr-line'],
  ['(cat missing; true) 2>/dev/null | grep zz', 'recorded-failure'],
  ['for w in alpha zz; do v=$(grep $w a.txt) && test -f missing; done', 'empty-assignment'],
  ['(./job 1; true) | grep zz', 'recorded-failure'],
  ['bash -c "./job 1; true" | grep zz', 'unproven-program'],
  ['find a.txt -exec ./job 1 \\; | grep zz', 'unproven-program'],
  ['echo "$(./job 1)" >out; grep zz a.txt', 'unproven-program'],
  ['sh job 0 2>&1 | grep zz', 'carries-on'],
  [`awk 'BEGIN { system("./job 1 KeyError") }' 2>&1; test -f missing`, 'failure-line'],
  ['cp job run.sh; ./run.sh 0 >log 2>&1; grep zz log', 'carries-on'],
  ['echo 1 {} | jq .a 2>/dev/null | grep zz', 'carries-on'],
  ['./job 0 "the moon is down" | grep zz', 'stderr-line'],
  ['./job 0 "Compiling demo failed" | grep zz', 'stderr-line'],
  ['export GIT_CONFIG=missing; git config --get a.b', 'unproven-setting'],
  ['cat $LOG | grep zz', 'unknown-value'],
])('%j is not: %s', async (command, reason) => {
  expect(await verdictOn(command)).toMatchObject({ kind: 'silent', reasons: [{ id: reason }] })
})

test.for([
  `python3 -c '{}["user"]'`,
  `python3 -c 'import sys; sys.exit("no such user")'`,
  `node -e 'null.a'`,
  `ruby -e 'raise "boom"'`,
  `perl -e 'die "boom"'`,
  `bash -c 'sh -c "kill -SEGV \\$\\$"; exit 1'`,
  'python3 -m unittest nosuchmodule',
  'cat missing',
])('a 0 does not clear the visible failure of %j', async (failing, context) => {
  needs(context, failing.split(' ')[0])
  const cwd = scratch()
  writeFileSync(join(cwd, 'task'), `#!/bin/sh\n${failing}\nexit 0\n`, { mode: 0o755 })
  for (const command of [
    './task | grep zz',
    './task 2>&1; grep zz /dev/null',
    './task 2>&1 | tail -20 && test -f missing',
    './task >log 2>&1; cat log; test -f missing',
  ]) {
    const outcome = await recordedOutcome(command, { cwd })
    expect(outcome.statuses, 'it was recorded').toBeDefined()
    expect(judge(outcome, {}).reasons[0].id, command).toMatch(/^(?:stderr-line|complaint|failure-line)$/)
  }
})

test.each([
  '1 failed, 2 passed in 0.12s',
  'Tests: 10 failed, 0 errors',
  'not ok 3 - adds',
  'FAIL\texample.com/app\t0.01s',
  "a.c:1:1: error: expected ';'",
  'src/a.ts(1,7): error TS2322: Type',
  'make: *** [all] 错误 1',
  '✖ 2 problems',
  '测试失败',
])('a 0 does not clear %j on stdout', async line => {
  const { reasons } = await verdictOn(`./job 0 "${line}" 2>&1; grep zz a.txt`)
  expect(reasons[0].id).toMatch(/^(?:complaint|failure-line)$/)
})
