// Every reason for a verdict or for silence, with the inputs on each side of it.
import { describe, expect, test } from 'vitest'
import { outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { err, FAILED, MAKE, NO_COMMAND, out, OVERFLOW, OWN_TRACE, PASSED, pwsh, TRACE, UNITTEST_OK } from './lines.ts'

const { judge } = configure({})
const STOPPED = TRACE.replace('KeyError: 1', 'KeyboardInterrupt')
const NO_FILE = "ls: cannot access 'f': No such file or directory\n"
const CURL = 'curl: (22) The requested URL returned error: 503\n'
const REJECTED = "error: failed to push some refs to 'origin'\n"

/** `reason` is the id of the row that decides, and of any finer reason. */
function gives(kind, reason, rows) {
  test.each(rows.map(([command, streams]) => [command.slice(0, 90), { command, ...streams }]))(
    `${kind}, as ${reason}: %j`,
    async (_, run) => {
      const verdict = await judge(outcomeOf(run), {})
      const [{ id, detail }] = verdict.reasons
      expect([verdict.kind, [id, detail].join(' ').trim()]).toEqual([kind, reason])
    },
  )
}

describe('a block', () => {
  gives('block', 'own-line on-stderr', [
    ['python a.py', err(TRACE)],
    ['python a.py & sleep 1; kill $!', err(TRACE)],
    ['python a.py || true', err(TRACE)],
    ['python a.py; rc=$?; test $other -ne 0', err(TRACE)],
    ['python a.py; echo OK', { stdout: 'OK\n', stderr: TRACE }],
    ['python gen.py; pytest -q', { stdout: PASSED, stderr: TRACE }],
    ['python -c "import shop; shop.total([])" || true', err(OWN_TRACE)],
    ['python infer.py | tail', err(TRACE.replace('<module>', 'InferencePipeline'))],
    ['grep "a(" f || true', err('grep: Unmatched ( or \\(\n')],
    ['ls --nosuch || true', err("ls: unrecognized option '--nosuch'\n")],
    ['bazel build; echo done', err(NO_COMMAND)],
    ['timeout 5 python a.py | tail', err(TRACE)],
    ['python a.py', err(`BrokenPipeError: earlier\n${TRACE}`)],
    ['python a.py | tail', err(`BrokenPipeError: earlier\n${'a\n'.repeat(100)}${TRACE}`)],
    ['echo "Traceback (most recent call last):"; python a.py', err(TRACE)],
    ['set -x; python a.py', err(TRACE)],
    ['python a.py | tail; test $? -ne 0; true', err(TRACE)],
    ['python a.py && exit 0; echo other way', err(TRACE)],
    ['for i in 1 2 3; do python a.py; [ $left -eq 0 ] && break; done', err(TRACE)],
    ['for i in 1 2 3; do python a.py || continue; echo up; done', err(TRACE)],
    ['python a.py', err(`+ ${TRACE}`)],
    ['ruff check --exit-zero | tail', err(TRACE)],
    ['python gen.py | tail; python test_a.py', err(TRACE + UNITTEST_OK)],
    ['./gen | tail; ./check | tail', err(TRACE + UNITTEST_OK)],
    ['./gen | tail; cat old.log', { stdout: UNITTEST_OK, stderr: TRACE }],
    ['./gen | tail; head old.log | tail', { stdout: UNITTEST_OK, stderr: TRACE }],
    ['make gen | tail; pytest', { stdout: PASSED, stderr: TRACE }],
    ['python -m unittest; python gen.py', err(UNITTEST_OK + TRACE)],
    ['npm run build', err(TRACE)],
    ['./run-tests', err(TRACE)],
    ['pytest | tail', { stdout: PASSED, stderr: FAILED }],
    ['python -c "print(1); f()" | tail', err(OWN_TRACE)],
    ['git fetch | tail; echo $?', err('fatal: no remote\n')],
    ['echo $?; git fetch; true', err('fatal: no remote\n')],
    ['class A {}; Copy-Item a b; "done"', pwsh(err("Copy-Item: Cannot find path 'a'.\n"))],
  ])
  gives('block', 'failure-with-line on-stderr', [['for i in 1 2; do python a.py | tail && break; done', err(TRACE)]])
  gives('block', 'own-line status-lost', [
    ['pytest | tail', out(FAILED)],
    ['cd api && python a.py >s.log 2>&1 &\nsleep 2; cat api/s.log', out(TRACE)],
    ['cargo check 2>&1 | grep ^error | sort | uniq -c', out('      1 error[E0308]: mismatched types\n')],
    ['pytest || true', out(FAILED)],
    ['python a.py 2>&1 | tee log | tail', out(TRACE)],
    ['python a.py &> "$d/log"; tail "${d}/log"', out(TRACE)],
    ['python a.py 2>&1 | tee log >/dev/null; cat ./log', out(TRACE)],
    ['out=$(pytest 2>&1); echo "$out" | tail', out(FAILED)],
    ['pytest -q | tail -1; python a.py 2>&1 | tail', out(PASSED + TRACE)],
    ['git diff; pytest | tail', out(FAILED)],
    ['grep -n x old.log; pytest | tail', out(FAILED)],
    ['cat src/a.py; pytest | tail', out(FAILED)],
    ['git show HEAD:src/a.py; pytest | tail', out(FAILED)],
    ['for n in 1 2; do pytest $n; done', out(FAILED + PASSED)],
    ['pytest a | tail -1; pytest b | tail -1', out(FAILED + PASSED)],
    ['pytest | tail; node -e "console.log(require(\'./a.json\').n)"', out(FAILED)],
    ['pytest | tail; echo "3 passed in 0.1s"', out(FAILED + PASSED)],
    ['pdflatex a.tex >/dev/null; grep ^! a.log', out('! Undefined control sequence.\n')],
    ['bash -c "pytest | tail"', out(FAILED)],
    ['rg -t tsx a . 2>&1 | head', out('unrecognized file type: tsx\n')],
    ['git log nosuch | head', out("fatal: bad revision 'nosuch'\n")],
    ['python -c "import subprocess; subprocess.run(open(\'cmd\').read())" | tail', out(FAILED)],
    ["python -c \"print(open('a.json').read()['k'])\" 2>&1 | tail", out(OWN_TRACE)],
    ['sqlite3 a.db "select x" 2>&1 | head', out('Error: in prepare, no such column: x\n')],
    ['pytest | Select-Object -Last 3; "done"', pwsh(out(FAILED))],
    ['pytest | Select-Object -First 3', pwsh(out(FAILED))],
    ['pytest | tail', out(`BrokenPipeError: in a test\n${FAILED}`)],
    ['echo "1 failed, 2 passed in 0.1s" >note; pytest | tail', out(FAILED)],
    ['grep -l x old.log; grep -q x old.log; pytest | tail', out(FAILED)],
    ['npm test 2>&1 | tail', out('npm error Missing script: "test"\n')],
    ['git log -1; pytest | tail', out(`    ${FAILED}${FAILED}`)],
    ['git log -1; pytest | tail', out(`${FAILED}    ${FAILED}`)],
    ['pytest -s | tail; python a.py 2>&1 | tail', out(PASSED + TRACE)],
  ])
  gives('block', 'fails-with-zero on-stdout', [
    ['pytest --cov', out(`FAIL Required test coverage of 96% not reached.\n${PASSED}`)],
    ['Invoke-Pester', pwsh(out('Tests Passed: 1, Failed: 1, Skipped: 0\n'))],
  ])
})

describe('a notice', () => {
  gives('notice', 'unsure-origin went-on', [
    ['python check.py', { stdout: 'raises as expected\n', stderr: TRACE }],
    ['./build.sh', { stdout: 'built\n', stderr: './build.sh: line 2: sccache: command not found\n' }],
  ])
  gives('notice', 'may-be-expected on-stderr', [
    ['python a.py; test $? -ne 2', err(TRACE)],
    ['python a.py; echo "$? != 0"', err(TRACE)],
    [`python -c "${'import a; '.repeat(30)}" || echo no`, err(OWN_TRACE)],
    ['git checkout x; echo "${PIPESTATUS[0]}"', err("error: pathspec 'x' did not match\n")],
    ['grep -r x Makefile* src 2>/dev/null | head', err('zsh:1: no matches found: Makefile*\n')],
    ['python a.py --help | head', err(TRACE)],
    ['git pull --rebase || git rebase --abort; git status', err('fatal: No rebase in progress?\n')],
    ['python a.py && echo "no ERROR" || echo FAILED', err(TRACE)],
    ['ls f; echo done', err(NO_FILE)],
    ['make; ls f g; true', err(NO_FILE)],
    ['python -c "import a"; python -c "import b"', err(OWN_TRACE)],
    ['./cli -x && echo yes || echo no', err("error: unexpected argument '-x' found\n")],
    ['if ./cli -x; then echo accepted; fi', err("error: unexpected argument '-x' found\n")],
    ['git stash drop; ls', err('error: no stash\n')],
    ['git checkout x || true', err("error: pathspec 'x' did not match\n")],
    ['if python a.py; then echo ok; fi', err(TRACE)],
    ['python a.py; [ $? -eq 1 ] && echo refused', err(TRACE)],
    ['for i in 1 2 3; do python a.py; [ $? -ne 0 ] && break; done', err(TRACE)],
    ['for i in 1 2 3; do if ! python a.py; then break; fi; done', err(TRACE)],
    ['! python a.py | grep x', err(TRACE)],
  ])
  gives('notice', 'may-be-expected status-lost', [
    ['pytest || echo failed', out(FAILED)],
    ['git branch -D x 2>&1; echo "exit $?"', out("error: branch 'x' not found\nexit 1\n")],
    ['if pytest; then echo ok; fi', out(FAILED)],
    ['pytest || ./other-way', out(FAILED)],
    ['! pytest | tail', out(FAILED)],
  ])
  gives('notice', 'unsure-origin own-zero', [
    ['./ci', out(FAILED)],
    ['npm test', out(FAILED)],
    ['./deploy', err('KeyError: 1\n')],
  ])
  gives('notice', 'unsure-origin wrong-stream', [['python a.py | tail', out(TRACE)]])
  gives('notice', 'unsure-origin beside-viewer', [
    ['cat old.log; pytest | tail', out(FAILED)],
    ['make | tail -1; git show main:ci.log', out(FAILED)],
    ['git log -1; make 2>&1 | tail', out(`    ${FAILED}`)],
    ['cat a.py; python a.py 2>&1 | tail', out(TRACE)],
    ['npm run logs | tail', out(FAILED)],
    ['grep x old.log; pytest | tail', out(FAILED)],
    ['cat -n old.log; pytest | tail', out(FAILED)],
    ['cat a.py old.log; pytest | tail', out(FAILED)],
    ['cat a.py; cat old.log; pytest | tail', out(FAILED)],
    ['cat a.py; ./ci', out(FAILED)],
    ['git diff; python a.py || true', out(TRACE)],
  ])
  gives('notice', 'unsure-origin may-be-logged', [
    ['node --test 2>&1 | head -30', out(TRACE)],
    ['node --test 2>&1 | head -30', out('sh: 1: x: not found\n')],
    ['npm test 2>&1 | tail', out('TypeError: no\n')],
  ])
  gives('notice', 'unsure-origin may-be-caught', [
    ['python -c "try: f()\nexcept E: traceback.print_exc()"', err(OWN_TRACE)],
    ['python -c "try: f()\nexcept E as e: print(e)" 2>&1 | head', out('ValueError: x\n')],
  ])
  gives('notice', 'time-limit on-stderr', [
    ['timeout -s INT 5 python a.py | tail', err(STOPPED)],
    ['timeout -s INT 5 pytest || true', err(STOPPED)],
  ])
  gives('notice', 'retry-unsure on-stderr', [
    ['for i in 1 2; do python a.py && break; done; echo', err(TRACE + TRACE)],
    ['until python a.py; do sleep 1; done', err(TRACE)],
    ['curl -f --retry 3 http://a | head', err(CURL)],
    ['until pytest; do sleep 1; done; echo', { stdout: PASSED, stderr: FAILED }],
  ])
  gives('notice', 'retry-unsure status-lost', [
    ['for i in 1 2 3; do python a.py && break; done 2>&1 | tail -3', out(TRACE)],
  ])
  gives('notice', 'unsure-origin no-analysis', [
    [`python a.py | tail # ${'x'.repeat(70_000)}`, err(TRACE)],
    ['sh -c "for" 2>&1 | tail', out('sh: 1: Syntax error: Bad for loop variable\n')],
  ])
  gives('notice', 'warning on-stdout', [
    ['pytest', out('no tests ran in 0.1s\n')],
    ['curl -sI http://a', out('HTTP/2 404\n')],
    ['pytest || ./other-way', out('no tests ran in 0.1s\n')],
    ['python a.py 2>&1 | head', out(`BrokenPipeError: a\n${OVERFLOW}`)],
  ])
})

describe('silence', () => {
  gives('silent', 'probe', [
    ['bazel --version; echo done', err(NO_COMMAND)],
    ['ls f; ls g', err(NO_FILE)],
    ['ls f g 2>&1 | head', out(NO_FILE)],
    ['if ls f; then echo yes; fi', err(NO_FILE)],
    ['ls f || true', err(NO_FILE)],
    ['bazel --version || true', err(NO_COMMAND)],
    ['python -c "import a; print(a.__version__)" || echo no', err(OWN_TRACE)],
    ['rm f || true', err("rm: cannot remove 'f': No such file or directory\n")],
    ['python -c "import a;\n" || echo no', err(OWN_TRACE)],
    ['docker stop web || true', err('Error response from daemon: No such container: web\n')],
  ])
  gives('silent', 'stored-text displayed', [
    ['cat old.log', out(TRACE)],
    ['cat old.log; python a.py > old.log', out(TRACE)],
    ['cp old.log copy; cat old.log > copy; cat copy', out(TRACE)],
    ['cat old.log; npm test | tail -1', out(FAILED + PASSED)],
    ['cat old.log; make', out(MAKE)],
    ['cat old.log; ./job 2>&1 | tail', out('Error: no input\n')],
    ['cat ci.log 2>&1', out('a\ncat: other: No such file or directory\n')],
    ['ls *.log | xargs tail', out(NO_COMMAND)],
    ['python -c "import sys; print(sys.stdin.read())" < old.log', out(FAILED)],
    ['python -c "print(open(\'old.log\').read())"', out(TRACE)],
    ['python -c "import json; print(json.load(open(\'run.json\')))" | tail', out(TRACE + FAILED)],
    ['node -p "require(\'./run.json\').log" | tail', out(FAILED)],
    ['perl -pe s/a/b/ old.log | tail', out(FAILED)],
    ['git log --format=%s', out('a\nBUILD FAILED\n')],
    ['$log = Get-Content old.log; $log', pwsh(out(FAILED))],
    ['docker logs web', err(TRACE)],
    ['kubectl -n prod logs web 2>&1 | tail', out(TRACE)],
    ['aws logs tail app 2>&1 | tail', out(TRACE)],
    ['gh run view 1 --log-failed | tail', out(FAILED)],
    ['ssh host "tail app.log"', out(TRACE)],
    ['find . -name "*.log" -exec cat {} +', out(TRACE)],
    ['zless ci.log.gz | tail', out(FAILED)],
    ['sqlite3 app.db "select message from log" | head', out('ERROR:  relation "x" does not exist\n')],
    ['cat old.log; python a.py', out(OVERFLOW)],
  ])
  gives('silent', 'stored-text repeats-command', [
    ['set -x; echo Permission denied >/dev/null', err('+ echo Permission denied\n')],
    [`cat <<'EOF'\n${MAKE}EOF\nmake 2>&1 | tail`, out(MAKE)],
    ['echo "BUILD FAILED"; make | tail', out('BUILD FAILED\n')],
    ['echo "BUILD FAILED"; make | tail', out('BUILD FAILED \r\n')],
    ["python3 - <<'EOF'\nprint('BUILD FAILED')\nEOF", out('BUILD FAILED\n')],
    ['python -c "print(\'BUILD FAILED\')"', out('BUILD FAILED\n')],
    ['git commit -F message 2>&1 | tail', out('[main 1234567] Handle Permission denied\n')],
  ])
  gives('silent', 'closed-pipe', [
    ['python a.py | head -1', err(TRACE.replace('KeyError: 1', 'BrokenPipeError: [Errno 32] Broken pipe'))],
    ['sort big | head -1', err("sort: write failed: 'standard output': Broken pipe\nsort: write error\n")],
  ])
  gives('silent', 'logged-by-tests tests-passed', [
    ['./run-specs 2>&1 | tail', out('ok   reports "Permission denied"\nworking\n')],
    ['./run-specs 2>&1 | tail', out(`${NO_FILE}3 specs, 0 failed\n`)],
    ['pytest -s', { stdout: PASSED, stderr: TRACE }],
    ['pytest -rP | tail', out(FAILED + PASSED)],
    ['git log -1 && pytest -q 2>&1 | tail', out(`    ${FAILED}${PASSED}`)],
    ['npm test', err(TRACE)],
    ['make all 2>&1 | tail; cat notes', out(TRACE + PASSED)],
    ['npm test 2>&1 | tail', out('Error: connection refused\nTests:       3 passed, 3 total\n')],
    ['python test_a.py 2>&1 | tail; python -m py_compile b.py', out(TRACE + UNITTEST_OK)],
    ['python check.py 2>&1 | tail', out(TRACE + UNITTEST_OK)],
    ['python test_a.py && python b.py', err(TRACE + UNITTEST_OK)],
    [`pytest | tail # ${'x'.repeat(70_000)}`, { stdout: PASSED, stderr: TRACE }],
  ])
  gives('silent', 'handled', [
    ['bazel build || echo "not here"', err(NO_COMMAND)],
    ['old --fast || new', err("old: unrecognized option '--fast'\n")],
  ])
  gives('silent', 'asserted', [
    ['! pytest && echo red', out(FAILED)],
    ['python a.py && echo BUG || echo rejected', err(TRACE)],
    ['python a.py && echo accepted || echo "refused, as expected"', err(TRACE)],
    ['! python a.py', err(TRACE)],
    ['pytest; test $? -eq 1', out(FAILED)],
    ['python a.py && exit 1; echo refused', err(TRACE)],
    ['cd app && python a.py; [[ $? != 0 ]] || exit 1', err(TRACE)],
    ['python a.py 2>log; rc=$?; cat log; [ "$rc" -gt 0 ]', out(TRACE)],
  ])
  gives('silent', 'report-only', [['ruff check --exit-zero | tail', out('Found 2 errors.\n')]])
  gives('silent', 'stopped-on-purpose', [
    ['make serve & sleep 1; kill $!; wait', err('make: *** [Makefile:2: serve] Terminated\n')],
    [
      'npm start >log 2>&1 & sleep 1; pkill node; cat log',
      out('npm error Lifecycle script `start` failed with error:\nnpm error code 143\n'),
    ],
    ['timeout -s INT 3 python a.py || true', err(STOPPED)],
    ['timeout -s INT 3 python serve.py | tail', err(STOPPED)],
    ['nice timeout -s INT 3 python serve.py | tail', err(STOPPED)],
  ])
  gives('silent', 'made-good', [
    ['for i in 1 2 3; do python a.py && break; sleep 1; done', err(TRACE)],
    ['for i in $(seq 3); do if python a.py; then break; fi; done; echo', err(TRACE + TRACE)],
    ['for i in 1 2; do git push && break; git pull -q --rebase; done', err(REJECTED)],
    ['while true; do pytest && break; done; echo', out(FAILED + PASSED)],
    ['retry() { for i in 1 2 3; do "$@" && return 0; done; return 1; }; retry python a.py', err(TRACE)],
    ['for i in 1 2 3; do python a.py && exit; done; exit 1', err(TRACE)],
    ['for i in 1 2 3; do python a.py || continue; echo up; break; done', err(TRACE)],
    ['for i in 1 2 3; do python a.py || { sleep 1; continue; }; break; done', err(TRACE)],
    ['for i in 1 2 3; do python a.py; [ $? -eq 0 ] && break; sleep 1; done', err(TRACE)],
    ['for i in 1 2 3; do python a.py; rc=$?; if [[ "$rc" == 0 ]]; then break; fi; done', err(TRACE)],
    ['for i in 1 2 3; do if ! python a.py; then sleep 1; else break; fi; done', err(TRACE)],
    ['foreach ($i in 1..3) { python a.py; if ($LASTEXITCODE -eq 0) { break } }', pwsh(err(TRACE))],
    ['curl -fsS --retry 3 http://a', err(CURL)],
  ])
  gives('silent', 'stored-text is-data', [['./report', out('KeyError: 1\n')]])
  gives('silent', 'stored-text superseded', [
    [
      'latexmk',
      out('LaTeX Warning: There were undefined references.\nOutput written on a.pdf\nOutput written on a.pdf\n'),
    ],
  ])
  gives('silent', 'stored-text no-analysis', [[`cat old.log # ${'x'.repeat(70_000)}`, out(TRACE)]])
  gives('silent', 'expects-failure', [
    ['pytest | tail # loud-failure: expect', out(FAILED)],
    ['python a.py; true\n# loud-failure: expect\r\n', err(TRACE)],
  ])
  gives('silent', 'already-failed', [['pytest', { stdout: FAILED, exitCode: 1 }]])
  gives('silent', 'no-match', [
    ['mkdir -v d; echo', out("mkdir: created directory 'd'\n")],
    ['grep -n x *', { stdout: 'a:1:x\n', stderr: 'grep: src: Is a directory\n' }],
    ['python a.py', err(`Exception ignored in: <function A.__del__>\nTraceback (most recent call last):\n`)],
    ['./gen; ls', err('gen: warning: local.conf: No such file or directory\n')],
    [
      'export LC_ALL=xx; ls',
      err('bash: line 1: warning: setlocale: LC_ALL: cannot change locale (xx): No such file or directory\n'),
    ],
    ['git merge-tree --write-tree a b | tail', out('abc\nCONFLICT (content): Merge conflict in f\n')],
    ['curl -s http://a', out('404\n')],
    [
      'git switch -c a 2>&1; "done"',
      pwsh(
        err(
          "git : Switched to a new branch 'a'\r\nAt line:1 char:1\r\n+ git switch -c a 2>&1\r\n+ ~~~\r\n    + CategoryInfo          : NotSpecified: (Switched:String) [], RemoteException\r\n    + FullyQualifiedErrorId : NativeCommandError\r\n",
        ),
      ),
    ],
    [
      'Write-Output hello',
      pwsh(
        err('InvalidOperation: Cannot create type. Only core types are supported in this language mode.\n'.repeat(2)),
      ),
    ],
  ])
})

test.each([
  'echo "# loud-failure: expect"; pytest | tail',
  '# loud-failure: expect\npytest | tail',
  'pytest | tail; echo "# loud-failure: expect"',
])('the comment counts only at the end: %j', async command =>
  expect((await judge(outcomeOf({ command, stdout: FAILED }), {})).kind).toBe('block'),
)

test.each([
  ['yamllint . | tail', 'linter-errors'],
  ['eslint . | tail', 'eslint-errors'],
  ['npm run lint | tail', 'eslint-errors'],
])('a line that several programs print is, in %j, of the rule %s', async (command, rule) => {
  const outcome = outcomeOf({ command, stdout: '  2:1  error  duplication of key "a"\n' })
  expect((await judge(outcome, {})).rules).toEqual([rule])
})

test('a job that is still running gets a notice where its exit code may yet tell', async () => {
  const running = command => judge({ ...outcomeOf({ command, stderr: TRACE }), status: { kind: 'running' } }, {})
  expect(await running('python a.py')).toMatchObject({
    kind: 'notice',
    reasons: [{ id: 'still-running' }],
  })
  expect((await running('python a.py | tail')).kind).toBe('notice')
})

test.each([
  [{ channel: 'unknown' }, 'unknown-shape'],
  [{ tool: 'run_code', text: 'a\n--- output ---\nb' }, 'inner-block'],
  [{ tool: 'read' }, 'other-tool'],
  [{ channel: 'job', reported: new Set(['pytest-failed']) }, 'nothing-new'],
])('an outcome with %j is left alone', async (change, reason) => {
  const outcome = { ...outcomeOf({ command: 'pytest | tail', stdout: FAILED }), ...change }
  expect(await judge(outcome, {})).toMatchObject({ kind: 'silent', reasons: [{ id: reason }] })
})

test('garbled output gets its notice once in a conversation', async () => {
  const said = new Set()
  const isFirstTime = words => !said.has(words) && Boolean(said.add(words))
  const outcome = outcomeOf({ tool: 'pwsh', command: 'python a.py', stdout: '\uFFFD\uFFFD\n' })
  expect((await judge(outcome, { isFirstTime })).notice.text).toContain('code page')
  expect((await judge(outcome, { isFirstTime })).reasons).toMatchObject([{ id: 'said-before' }])
})
