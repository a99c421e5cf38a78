// With recorded statuses, in real bash. `job CODE [TEXT]` is a program that no rule knows.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { recordedOutcome } from '../../core/test/recorded.ts'
import { scratch } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const PROGRAMS = {
  'job': 'test "$1" != -v || exit 2; test -z "$2" || echo "$2"; exit $1',
  'loud-job': 'echo "$2" >&2; exit $1',
  'pytest': 'test "$1" != -v || exit 2; echo "$2"; exit $1',
  'run-specs': 'echo "$2" >&2; exit $1',
  'is-ready': 'exit 1',
  'clean.sh': 'exit 3',
  'flaky': 'test -f tried && exit 0; touch tried; exit 1',
  'rows': 'exec yes row',
  'rpm': 'exit 1',
  'test': 'exit 1',
  'serve': 'exec sleep 60',
}

async function judge(command, config, circumstances = {}) {
  const cwd = scratch()
  for (const [name, body] of Object.entries(PROGRAMS))
    writeFileSync(join(cwd, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 })
  writeFileSync(join(cwd, 'a.txt'), 'alpha\n')
  writeFileSync(join(cwd, 'ci.log'), '1 failed in 0.1s\n')
  const outcome = await recordedOutcome(command, { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } })
  expect(outcome.statuses, 'it was recorded').toBeDefined()
  return configure(config).judge(outcome, circumstances)
}

test.each([
  ['job 3 | tail', '"job 3" exited 3.'],
  ['./test | tail', 'exited 1.'],
  ['rpm -i app.rpm >log 2>&1; echo installed', 'exited 1.'],
  ['job 141 | tail', 'exited 141 ('],
  ['job 3 | tail || echo failed', 'exited 3.'],
  ["bash -ec 'job 2; job 0' | tail", `"bash -ec 'job 2; job 0'" exited 2.`],
  ['./job -v | tail', 'exited 2.'],
  ["grep -rE 'bad(' . 2>/dev/null || echo 'no callers'", 'exited 2.'],
  ["ls; grep -r x sorce 2>/dev/null || echo 'no callers'", 'exited 2.'],
  ['grep -c x missing.txt 2>/dev/null || echo 0', 'exited 2.'],
  ['pgrep --nosuch x 2>/dev/null || echo none', 'exited 2.'],
  ['n=$(grep x missing 2>/dev/null); echo "$n callers"', 'exited 2.'],
  ['job 3 || echo 0', 'exited 3.'],
  ['job 3 || echo skipped; rm -f a.txt', 'exited 3.'],
  ['job 3 "" list 2>/dev/null | head', 'exited 3.'],
  ['job 3 "" list 2>/dev/null | head -99; ls', 'exited 3.'],
  ['cd missing 2>/dev/null && job 0; true', 'exited 1.'],
  ['./nosuch 2>/dev/null | tail', 'exited 127 ('],
  ['job 3; echo done', '"job 3" exited 3.'],
  ['job 3 || true', '"job 3" exited 3.'],
  ['job 3 2>/dev/null; echo done', '"job 3 2>/dev/null" exited 3.'],
  ['job 3 one | head -5', '"job 3 one" exited 3.'],
  ['job 3 one 2>&1 | head -1', 'exited 3, perhaps because head closed the pipe.'],
  ['v=$(job 3); echo done', '"job 3" exited 3.'],
  ['for c in 3 0 3 0; do job $c; done', 'exited 3 in 2 of 4 runs.'],
  ['(cd . && job 3); echo done', 'exited 3.'],
  ['grep x missing 2>/dev/null | wc -l', 'exited 2.'],
  ['for i in 1 2; do job 3 && break; done; echo done', 'exited 3 in 2 of 2 runs.'],
  ['cat missing 2>/dev/null | wc -l', 'exited 1.'],
  ['sed -i s/a/b/ missing 2>/dev/null; echo done', 'exited 2.'],
  ['mkdir -p a.txt/x 2>/dev/null; echo done', 'exited 1.'],
  ['job 3 >/dev/null 2>&1 && job 0; echo done', 'exited 3.'],
  ['job 3 >/dev/null && echo yes; echo done', 'exited 3.'],
  ['job 1 || job 4; echo done', '"job 4" exited 4.'],
  ['timeout 0.05 sleep 60; echo done', 'exited 124 ('],
  ['job 3 | cat; grep zz a.txt', '"job 3" exited 3.'],
  ['job 3 | grep zz', '"job 3" exited 3.'],
  ['job 3 one 2>&1 | head -5', '"job 3 one" exited 3.'],
  ['job 3 one | head -1', '"job 3 one" exited 3.'],
  ['echo missing | xargs cat 2>/dev/null | sort; job 4; true', 'exited 4.'],
  ['echo count:; grep -s x missing | wc -l', 'exited 2.'],
  ['cat missing 2>/dev/null | sort | wc -l', 'exited 1.'],
  ['ls missing &>out; true', 'exited 2.'],
  ['nosuch x 2>/dev/null; echo done', 'exited 127 ('],
  ['job 127 || true', 'exited 127 ('],
  ['job 3 2>/dev/null || true', 'exited 3.'],
  ['job 3 2>/dev/null && echo yes; true', 'exited 3.'],
  ['job 3 >/dev/null 2>&1; echo done', 'exited 3.'],
  ['for c in 3 0 4; do job $c && true; done; true', 'exited 3'],
  ['timeout 9 job 3 serve || true', 'exited 3.'],
  ['(job 3 && ls); true', 'exited 3.'],
  ['(grep zz a.txt; job 1); true', '"job 1" exited 1.'],
  ["timeout 0.05 sh -c 'serve; job 0' | tail", `"timeout 0.05 sh -c 'serve; job 0'" exited 124.`],
  ['cat ci.log; job 3 2>&1 | tail', '"job 3" exited 3.'],
  ['v=$(job 3) || true', '"job 3" exited 3.'],
  ['job 3 | cat; echo $?', 'exited 3.'],
  ['echo $?; job 3; true', 'exited 3.'],
  ['job 3; rc=$?; echo done', 'exited 3.'],
  ['job 3 || rc=$?; echo done', 'exited 3.'],
  // Inside subshells, piped loops, substitutions and functions
  ['for c in 0 3; do (cd . && job $c 2>&1 | tail -2); done', '"job $c" exited 3 in 1 of 2 runs.'],
  ['n=$(job 3 | wc -l); echo "$n rows"', '"job 3" exited 3.'],
  ['(export c=3 && job $c); (export c=0 && job $c)', '"export c=3 && job $c" exited 3.'],
  ['job 3 >out; (cd . && ls)', '"job 3 >out" exited 3.'],
  ['{ job 3; job 0; } 2>&1 | tail -4', '"job 3" exited 3.'],
  ['check() { job "$1" | tail -1; }; check 0; check 3', '"job 3" exited 3.'],
  ['step() { "$@"; echo; }; step job 0; step job 4', '"job 4" exited 4.'],
  ['check() { if ! job 3; then return 1; fi; }; check; echo done', '"check" exited 1.'],
  ['up() { job 3; job 0; }; if up; then echo up; fi', '"job 3" exited 3.'],
  // Its output is kept.
  ['./clean.sh >out.csv 2>/dev/null; wc -l out.csv', 'exited 3.'],
  ['./clean.sh 2>/dev/null | wc -l', 'exited 3.'],
  ['cat missing 2>/dev/null | sort | tee copy; ls', 'exited 1.'],
  ['grep alpha a.txt missing 2>/dev/null >hits; cat hits', 'exited 2.'],
  ['nosuch 2>/dev/null >out.csv; ls', 'exited 127'],
  ['ls missing &>out || true', 'exited 2.'],
  // The command says that it worked.
  ['./clean.sh 2>/dev/null; echo done', 'exited 3.'],
  ['rm -r missing 2>/dev/null; echo "the cache is gone"', 'exited 1.'],
  ['cat missing >/dev/null 2>&1; echo "config is valid"; ls', 'exited 1.'],
  ['job 3 --version >/dev/null; echo installed', 'exited 3.'],
  // A fallback is for the answer.
  ['echo { | jq -e .beta >/dev/null 2>&1 || echo "beta is off"', '"jq -e .beta'],
  ['echo { | jq -e .beta >/dev/null 2>&1 || job 0', '"jq -e .beta'],
  ['if diff a.txt missing &>/dev/null; then echo same; fi', 'exited 2.'],
  ["if grep -Eq 'bad(' a.txt 2>/dev/null; then echo found; fi", 'exited 2.'],
  ['./clean.sh --help 2>/dev/null | head', 'exited 3.'],
  ['job 3; echo $? >rc.txt; echo done', 'exited 3.'],
  ['job 3; rc=$?; rc=0; echo $rc', 'exited 3.'],
  ['job 3 | cat; rc=${PIPESTATUS[0]}; echo done', 'exited 3.'],
  ['job 3 | cat; echo ${PIPESTATUS[1]}', 'exited 3.'],
  ['for c in 3 0; do job $c; done; echo $?', 'exited 3 in 1 of 2 runs.'],
  ['grep x missing &>out; true', 'exited 2.'],
  ['until job 3; do break; done; true', 'exited 3.'],
])('%j gives a notice', async (command, fact) => {
  expect(await judge(command)).toMatchObject({
    kind: 'notice',
    rules: ['hidden-exit-status'],
    notice: { text: expect.stringContaining(fact) },
  })
})

test.each([
  ['grep zz a.txt | wc -l', 'answer'],
  ['echo a.txt | xargs grep zz; echo done', 'answer'],
  ['rpm -q app; echo done', 'answer'],
  ['nosuch 2>/dev/null | head; ls', 'probe'],
  ['cd missing 2>/dev/null && ls | head; ls', 'probe'],
  ['python3 -c "import nosuch; print(nosuch.ready())" 2>/dev/null; ls', 'probe'],
  ['nosuch env list 2>/dev/null; echo ---', 'probe'],
  ['python3 -m nosuch --version 2>&1 | tail -1', 'probe'],
  ['git 2>&1 | tail -1', 'probe'],
  ['git stash -h 2>&1 | tail -1', 'probe'],
  ['grep -r qq a.txt lib 2>/dev/null | head', 'probe'],
  ['grep x .env 2>/dev/null || echo "not set"', 'probe'],
  ['seq -s, 99999 | sed "s/.*/[&]/" | python3 -m json.tool | head -1', 'closed-pipe'],
  ['yes | head -1', 'closed-pipe'],
  ['loud-job 1 "BrokenPipeError" | head -n 0', 'closed-pipe'],
  ['for i in 1 2; do flaky && break; done; echo done', 'made-good'],
  ['until flaky; do test -f stop && exit 1; done; echo done', 'answer'],
  ['job 3 && exit 1; echo refused', 'asserted'],
  ['job 3 || echo fallback', 'handled'],
  ['if job 3; then :; fi; echo done', 'handled'],
  ['! job 3; echo done', 'asserted'],
  ['job 3; echo "exit=$?"', 'handled'],
  ['job 3; rc=$?; job 0; copy=$rc; echo "job gave $copy"', 'handled'],
  ['job 3; echo $? >rc.txt; cat rc.txt', 'handled'],
  ['job 3 && job 0; echo $?', 'handled'],
  ['job 3; case $? in 0) echo same;; *) echo changed;; esac', 'handled'],
  ['job 3; rc=$?; if ((rc > 1)); then echo broken; fi', 'handled'],
  ['job 3 | cat; echo "${PIPESTATUS[@]}"', 'handled'],
  ['timeout 0.05 serve; echo done', 'stopped-on-purpose'],
  ['is-ready && echo yes; echo done', 'probe'],
  ['job 3 >/dev/null 2>&1 && echo up; echo done', 'probe'],
  ['ls *.none 2>/dev/null | wc -l', 'probe'],
  ['cat missing 2>/dev/null | head', 'probe'],
  ['nosuch --version 2>/dev/null; echo done', 'probe'],
  ['ls missing 2>/dev/null; echo done', 'probe'],
  ['rmdir missing 2>/dev/null || true', 'probe'],
  ['nosuch x 2>/dev/null || true', 'probe'],
  ['grep alpha a.txt missing 2>/dev/null | head', 'probe'],
  ['pytest 0 working | tail', 'no-match'],
  ['job 3 | cat; job 4', 'already-failed'],
  ['job 3 | tail # loud-failure: expect', 'expects-failure'],
  ['echo 0; grep alpha a.txt missing 2>/dev/null | cat', 'probe'],
  ['grep -h alpha a.txt missing 2>/dev/null | cat', 'probe'],
  ['job 3 | cat; grep alpha a.txt && job 1', 'already-failed'],
  ['v=$(job 3) || echo none', 'handled'],
  ['echo missing | xargs cat 2>&1 | head -1 >/dev/null; echo', 'closed-pipe'],
  ['grep -s alpha a.txt missing | wc -l', 'probe'],
  ['echo missing | xargs timeout 9 cat &>/dev/null | wc -l', 'probe'],
  ['rm missing 2>/dev/null; echo done', 'probe'],
  ['up() { flaky; }; until up; do sleep 0; done; echo up', 'made-good'],
  ['up() { job 3; }; up || echo down; up && echo yes || echo no', 'handled'],
  ['(job 3 || job 0) | tail', 'handled'],
  ['has() { job 0; grep -q "$1" a.txt; }; has zz; echo done', 'answer'],
  ['note() { job 0; [ -f missing ] && echo there; }; note; echo done', 'answer'],
  ['note() { job 0; [[ -f missing ]] && echo there; }; note; echo done', 'answer'],
  ['run() { echo "+ $*"; "$@"; }; run grep zz a.txt; job 0', 'answer'],
  ['echo a b | while read -r f; do job 0; grep -q zz a.txt && echo "$f"; done | sort', 'answer'],
  ['first=$(rows | head -1); echo "$first"', 'closed-pipe'],
  ['cat missing 2>/dev/null; echo "--- changed files ---"; ls', 'probe'],
  ['ls missing 2>/dev/null; echo "that is all"', 'probe'],
  ['./clean.sh 2>/dev/null; job 0', 'probe'],
  ['cmp -s a.txt copy || cp a.txt copy', 'handled'],
  ['grep -qs x new.txt || echo x >>new.txt', 'handled'],
  ['diff a.txt missing 2>/dev/null || echo "cannot compare"', 'probe'],
  ['echo [] | jq -e ".[] | select(.on)" || echo none', 'answer'],
  ['python3 -m nosuch --help 2>&1 | head', 'probe'],
  ['rows | head -2; echo done', 'closed-pipe'],
  ['job 3 || rc=$?; echo "job gave $rc"', 'handled'],
  ['timeout 0.05 tail -f a.txt; true', 'stopped-on-purpose'],
  ['for c in 1 1 0; do loud-job $c "Error: no $c" && break; done; true', 'made-good'],
  ['job 3 | cat; grep zz a.txt | cat; job 1', 'already-failed'],
  ['job 3 | cat; grep zz missing', 'already-failed'],
])('%j is left alone: %s', async (command, reason) => {
  const { kind, reasons } = await judge(command)
  expect([kind, reasons.at(-1).id]).toEqual(['silent', reason])
})

test.each([
  'job 0 "1 failed, 2 passed in 0.1s" | tail',
  'run-specs 0 "cat: a: No such file or directory" 2>&1 | tail',
  'loud-job 0 "2026-01-02 03:04:05 ERROR retrying" | tail',
  'loud-job 0 "Traceback (most recent call last):" 2>&1 | tail',
])('a 0 clears no visible failure: %j', async command =>
  expect(await judge(command)).toMatchObject({ kind: 'notice', reasons: [{ id: 'exited-zero' }] }),
)

test.each([
  ['pytest -v | tail', '"pytest -v" exited 2 (interrupted'],
  ['pytest 3 one 2>&1 | head -5', 'exited 3 (internal error).'],
  ['pytest 3 one 2>&1 | tail -1', 'exited 3 (internal error).'],
])('%j is blocked with no line to go by', async (command, title) =>
  expect(await judge(command)).toMatchObject({
    header: expect.stringContaining(title),
    reasons: [{ id: 'known-failure' }],
  }),
)

test('a closed pipe is no reason to block what a viewer shows', async () => {
  const verdict = await judge('cat ci.log; rows | head -3')
  expect(verdict.kind).not.toBe('block')
})

test('where a rule matches too, the block gives the real code', async () => {
  expect(await judge('ls a.txt; pytest 1 "1 failed in 0.1s" | tail')).toMatchObject({
    rules: ['pytest-failed'],
    reasons: [{ id: 'failure-with-line' }],
    header: '[loud-failure] pytest: 1 failed in 0.1s\npytest-failed (pytest exited 1)',
  })
})

test('a step that is recorded as 0 is not blocked, unless its program fails with 0', async () => {
  const logged = await judge('loud-job 0 "Traceback (most recent call last):" | tail')
  expect(logged).toMatchObject({
    kind: 'notice',
    reasons: [{ id: 'exited-zero' }],
  })
  const gate = await judge('pytest 0 "FAIL Required test coverage of 90% not reached" | tail')
  expect(gate.header).toContain('coverage-gate')
})

test.each([
  [{ disable: ['hidden-exit-status'] }, 'silent'],
  [{ builtinRules: false }, 'silent'],
  [{ ignore: [{ command: 'job' }] }, 'silent'],
  [{ rules: [{ id: 'hidden-exit-status', action: 'error' }] }, 'block'],
])('%j gives %s', async (config, kind) => expect((await judge('job 3 | tail', config)).kind).toBe(kind))

test.each([
  ['job 0 || pytest 1 no | tail; job 0 working | tail', []],
  ['test -f no && pytest 1 | tail; job 0 working | tail', []],
  ['pytest 1 one 2>&1 | head -1', ['unconfirmed-run']],
  ['pytest 0 one 2>&1 | head -1', []],
  ['rows | head -2 && echo migrated', ['unconfirmed-run']],
  ['mkdir pkg; touch pkg/__init__.py; python3 -m pkg --help 2>&1 | head', ['python-exception']],
  ['pytest 1 one 2>&1 | grep one | head -5', ['hidden-exit-status']],
  ['job 0 | tail; pytest 1 "1 failed in 0.1s" | tail', ['pytest-failed']],
  ['job 3 | tail; pytest 1 "1 failed in 0.1s" | tail', ['pytest-failed', 'hidden-exit-status']],
  ['job 3 | tail && pytest 1 "1 failed in 0.1s" | tail', ['pytest-failed', 'hidden-exit-status']],
  ['pytest 5 "no tests ran in 0.1s" | tail', ['pytest-no-tests']],
  [
    'loud-job 3 "a.py:1: RuntimeWarning: overflow encountered in exp" | tail',
    ['numpy-runtime-warning', 'hidden-exit-status'],
  ],
  ['loud-job 0 "Traceback (most recent call last):" 2>&1 | tail', ['python-traceback-with-success']],
  ['run-specs 0 "Traceback (most recent call last):" | tail', ['python-traceback-with-success']],
  [
    'for i in 1 2; do loud-job 1 "Traceback (most recent call last):" && break; done; true',
    ['python-traceback-with-success'],
  ],
])('%j is told as %j', async (command, rules) => expect((await judge(command)).rules ?? []).toEqual(rules))

test('a line belongs to the step that is recorded to have failed, if only in one pass', async () => {
  const { header } = await judge('(loud-job 0 | cat); for c in 0 1; do job $c "1 failed in 0.1s" | cat; done')
  expect(header).toContain('job exited 1 in 1 of 2 runs')
})

test('a status that is the exit code is not hidden, even if that is an answer', async () => {
  const answered = command => judge(command, {}, { answered: true })
  expect((await answered('job 0 | cat; job 2')).kind).toBe('silent')
  expect((await answered('job 2 | cat; job 2')).notice.text).toContain('exited 2')
  expect((await answered('set -o pipefail; job 3 | job 2')).notice.text).toContain('exited 3')
})

test('a line that any script could print belongs to the step that failed', async () => {
  const { header } = await judge('loud-job 1 "fatal: tag exists"; git init -q | cat')
  expect(header).toMatch(/^\[loud-failure\] loud-job/)
})

test('each failed step is named', async () => {
  expect((await judge('job 3 | cat; job 4 | cat')).notice.text).toMatch(/"job 3" exited 3[^]*"job 4" exited 4/)
})

test.each([
  ['cat ci.log; pytest 1 | tail', 'pytest exited 1'],
  ['job 0 "1 failed in 0.1s"; pytest 1 | tail', 'pytest exited 1. In the output: 1 failed in 0.1s'],
  [
    'echo 1 | xargs -I{} pytest {} "1 failed in 0.1s" | tail',
    'pytest: 1 failed in 0.1s\npytest-failed (xargs exited 123)',
  ],
])('the block of %j gives no line or code to the wrong program', async (command, words) =>
  expect((await judge(command)).header).toContain(`[loud-failure] ${words}`),
)

test.each([
  ['while read -r u; do job 0; done < missing; job 0', '"< missing": A path does not exist'],
  ['for u in a; do job 0; done > no/out; python3 -V', '"> no/out": A path does not exist'],
  ['d=no; { job 0; } > "$d/out"; job 0', '$d/out'],
])('in %j, it is the redirection that failed', async (command, words) =>
  expect((await judge(command)).notice.text).toContain(words),
)
