// A recorded code with no line to go by: what is said of it, and how loudly.
import { expect, test } from 'vitest'
import { withTypedStatuses } from '../../core/src/cli/typed-statuses.ts'
import { onPlatform, outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

async function said(command, statuses, { config = {}, platform = 'linux', ...run } = {}) {
  const plugin = onPlatform(platform, () => configure(config))
  const outcome = withTypedStatuses(outcomeOf({ command, ...run }), statuses, plugin.catalogue)
  const { kind, header, notice } = await plugin.judge(outcome, {})
  return `${kind} ${(header ?? notice?.text ?? '').replace('[loud-failure] ', '')}`
}

const WINDOWS = { platform: 'win32', tool: 'pwsh' }
const TEAM = { id: 'migrator', command: './migrate', codes: { 3: 'the schema is locked' } }

test.each([
  ['pytest -q | grep passed; ls', [1, 1, 0], '"pytest -q" exited 1 (tests failed).\nhidden-exit-status'],
  ['curl -s localhost:81 | jq .', [7, 0], 'exited 7 (could not connect).'],
  ['curl -s localhost:81 >a.json 2>/dev/null; ls', [7, 0], 'exited 7 (could not connect).'],
  ['git push -q >log 2>&1; echo pushed', [128, 0], 'exited 128 (fatal error).'],
  ['npx tsc --noEmit | grep app.ts; ls', [2, 1, 0], '"npx tsc --noEmit" exited 2.'],
  ['go build ./... 2>&1 | grep app; ls', [1, 1, 0], 'exited 1 (the build failed).'],
  ['pip install -q a 2>&1 | tail -1', [1, 0], '"pip install -q a" exited 1.'],
  ['python -m pytest >log; ls', [1, 0], 'exited 1.'],
  ['python -m pytest >log; tail -1 log', [4, 0], 'exited 4 (bad usage or path).'],
  ['npm run fetch | tail -1', [7, 0], 'exited 7.'],
  ['npm run fetch | tail -1', [137, 0], 'exited 137.'],
  ['make -s | tail -1', [2, 0], 'exited 2 (a recipe or the makefile failed).'],
  ['CARGO_HOME=$PWD/../.cargo A="b c" cargo test --lib 2>&1 | tail -1', [101, 0], '"cargo test --lib" exited 101'],
  ['/home/me/shop/.venv/bin/pytest -q tests/test_cart.py | tail -1', [1, 0], '"…/pytest -q tests/test_cart.py"'],
])('%j with %j is blocked', async (command, statuses, words) => {
  const verdict = await said(command, statuses)
  expect(verdict).toMatch(/^block /)
  expect(verdict).toContain(words)
})

test.each([
  ['./job | tail -1', [7, 0], '"./job" exited 7.'],
  ['./job | tail -1', [139, 0], 'exited 139 (SIGSEGV, segmentation fault).'],
  ['./curl a | tail -1', [7, 0], 'exited 7.'],
  ['python3 job.py | tail -1', [1, 0], 'exited 1.'],
  ['go run . | tail -1', [1, 0], 'exited 1.'],
  ['docker run image | tail -1', [125, 0], "exited 125 (docker's own error)."],
  ['ruff check | wc -l', [1, 0], 'exited 1 (violations found).'],
  ['mypy . | grep -c error', [1, 0], 'exited 1 (type errors).'],
  ['eslint -f json >report; jq length report', [1, 0], 'exited 1 (lint errors, or too many warnings).'],
  ['pytest >log || true', [1, 0], 'exited 1 (tests failed).'],
  ['pytest >log; ls', [5, 0], 'exited 5 (no tests collected).'],
  ['pytest >log 2>&1; ls', [127, 0], 'exited 127 (command not found).'],
  ['timeout 9 pytest >log; ls', [124, 0], 'exited 124 (timed out).'],
  ['ssh host pytest >log; ls', [255, 0], "exited 255 (ssh's own error, such as no connection)."],
  ['git commit -qm a >/dev/null; ls', [1, 0], 'exited 1 (no commit was made).'],
  ['docker rm web 2>/dev/null; echo removed', [1, 0], 'exited 1.'],
  ['curl() { ./fetch; }; curl a | tail -1', [7, 0], 'exited 7.'],
])('%j with %j stays a notice', async (command, statuses, words) => {
  const verdict = await said(command, statuses)
  expect(verdict).toMatch(/^notice /)
  expect(verdict).toContain(words)
})

test.each([
  ['.\\app.exe; "done"', -1073741515, 'exited -1073741515 (could not start: a DLL is missing).'],
  ['.\\app.exe; "done"', 3221225477, '(crashed: access violation).'],
  ['python job.py; "done"', 9009, "(Python was not found; this may be the Microsoft Store's alias)."],
  ['python -m pytest; "done"', 9009, "Microsoft Store's alias"],
  ['robocopy a b /NJS; "done"', 9, '(some files could not be copied).'],
  ['msiexec.exe /i a.msi; "done"', 1618, '(another install is running).'],
  ['.\\app.exe; "done"', 139, 'exited 139.'],
])('on Windows, %j with %d says %j', async (command, code, words) =>
  expect(await said(command, [code, 'unknown'], WINDOWS)).toContain(words),
)

test.each([
  { rules: [{ id: 'hidden-exit-status', action: 'context' }] },
  { rules: [{ id: 'pytest-failed', action: 'context' }] },
  { disable: ['pytest-failed'] },
])('%j brings the notice back', async config =>
  expect(await said('pytest >log; ls', [1, 0], { config })).toMatch(/^notice /),
)

test.each([
  [TEAM, 'notice "./migrate up" exited 3 (the schema is locked).'],
  [{ ...TEAM, action: 'error' }, 'block "./migrate up" exited 3 (the schema is locked).'],
  [{ ...TEAM, pattern: '^LOCKED', message: 'It is locked.' }, 'exited 3 (the schema is locked).'],
  [{ ...TEAM, action: 'off' }, 'notice "./migrate up" exited 3. ('],
])("a team's rule %j names its tool's codes", async (rule, words) =>
  expect(await said('./migrate up | tail -1', [3, 0], { config: { rules: [rule] } })).toContain(words),
)

test.each([
  [{ id: 'a', codes: { 3: 'locked' } }, 'codes needs a command'],
  [{ ...TEAM, codes: [3] }, 'codes must give each exit code'],
  [{ ...TEAM, codes: { 0: 'fine' } }, 'codes must give each exit code'],
  [{ ...TEAM, codes: { 3: '' } }, 'codes must give each exit code'],
])('%j is refused', (rule, words) => expect(() => configure({ rules: [rule] })).toThrow(words))

test('a title names both programs that could have printed its line', async () => {
  const verdict = await said('ruff check | tail -1; ruff format --diff | tail -1', [1, 0, 2, 0], {
    stdout: 'Found 22 errors.\n',
  })
  expect(verdict).toMatch(/^block ruff check or ruff format: Found 22 errors\./)
})

test.each([
  'Invoke-RestMethod: \n{\n  "error": "no such user"\n}\n',
  'Invoke-RestMethod: \nLine |\n   2 |  Invoke-RestMethod $url\n     |  ~~~~~~\n     | \n{\n  "error": "no such user"\n}\n',
])("a record with no message of its own is titled by the server's reply: %j", async stderr => {
  const verdict = await said('Invoke-RestMethod $url; "done"', ['unknown', 'unknown'], { tool: 'pwsh', stderr })
  expect(verdict).toMatch(/^block Invoke-RestMethod: "error": "no such user"\n/)
})
