// Each place where the real dsh runs a shell.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { needs } from '../packages/core/test/support.ts'
import { ANNOTATED, BLOCKED, BOTH, CRASH, createHome, NO_MATCH, noticesOf, UNTOUCHED } from './support/dsh.ts'
import { DSH_FOLDER } from './support/paths.ts'

// After 150 ms, a terminal takes any reader of stdin as waiting for input, even `tail` in a pipe, and returns early.
const CRASH_WITHOUT_PIPE = 'python3 -c "1/0"; true'

const background = command => ({ name: 'bash', args: { command, description: 'Start it', run_in_background: true } })
const runCode = code => ({ name: 'run_code', args: { code, description: 'Run it' } })
const inner = command => `await tools.bash({ command: ${JSON.stringify(command)}, description: 'Run it' })`

test('background jobs', async context => {
  const read = (job_id, wait = true) => ({ name: 'job_output', args: { job_id, wait } })
  const { texts } = await (
    await createHome(context, BOTH)
  ).run([background(CRASH), read('bash-1'), read('bash-1'), background(NO_MATCH), read('bash-2')])
  expect(texts[1]).toMatch(
    /^\[loud-failure\] python failed[^]*ZeroDivisionError[^]*\n\[status: completed, exit code: 0\]$/,
  )
  expect(texts[2]).toBe('(no new output)\n[status: completed, exit code: 0]')
  expect(texts[4]).toMatch(/\n\(exit 1 = no matching lines — .*\)\n\[status: completed, exit code: 1\]$/)
})

test('Code Mode: the verdict arrives as a notice, even when the program catches the error', async context => {
  const { results } = await (
    await createHome(context, BOTH)
  ).run(
    [
      runCode(`try { ${inner(CRASH)} } catch {} return 'caught'`),
      runCode(`return (${inner(NO_MATCH)}).exitCode`),
      runCode('console.log("Traceback (most recent call last):\\nKeyError: 1")'),
      runCode(`try { ${inner(CRASH)} } catch (error) { console.log(error.message) }`),
    ],
    { env: { DSH_TOOLS_MODE: 'code' }, patch: [{ id: 'loud-failure', config: { shellTools: ['bash', 'run_code'] } }] },
  )
  expect(results[0].text).toContain('caught')
  expect(results.map(noticesOf)).toEqual([
    [expect.stringMatching(/^\[loud-failure\] python failed[^]*ZeroDivisionError/)],
    [expect.stringMatching(/^\[benign-exit\] "grep zz \/dev\/null" \(exit 1 = no matching lines/)],
    [expect.stringMatching(/the run_code result[^]*python-traceback-with-success/)],
    [expect.stringMatching(/^\[loud-failure\] python failed/)],
  ])
})

test("the minimal preset's persistent shell", async context => {
  const home = await createHome(context, BOTH, 'web')
  writeFileSync(join(home.cwd, 'old.log'), 'Traceback (most recent call last):\n[exit code: 1]')
  const commands = [
    CRASH_WITHOUT_PIPE,
    NO_MATCH,
    'head -1 old.log',
    'grep exit old.log',
    'cd missing && grep zz f',
    'grep() { return 1; }',
    NO_MATCH,
  ]
  const { texts, output } = await home.run(
    commands.map(command => ({ name: 'bash', args: { command } })),
    { session: { preset: 'minimal' } },
  )
  expect(texts, output).toEqual([
    expect.stringMatching(/^\[loud-failure\] python failed[^]*ZeroDivisionError: division by zero$/),
    expect.stringMatching(/^\(exit 1 = no matching lines — .*\)\n\[exit code: 1\]$/),
    'Traceback (most recent call last):',
    '[exit code: 1]',
    'bash: cd: missing: No such file or directory\n[exit code: 1]',
    expect.any(String),
    '[exit code: 1]',
  ])
})

test('real pwsh', async context => {
  needs(context, 'pwsh')
  const patch = [
    ['bash-sandbox', true],
    ['tool-bash', true],
    ['pwsh-sandbox', false],
    ['tool-pwsh', false],
  ].map(([id, disabled]) => ({ id, disabled }))
  const calls = ['nosuchcommand; "done"', NO_MATCH, 'grep zz missing 2>$null'].map(command => ({
    name: 'pwsh',
    args: { command, description: 'Run it' },
  }))
  const { texts } = await (await createHome(context, BOTH)).run(calls, { patch })
  expect(texts).toEqual([
    expect.stringMatching(/^\[loud-failure\] .*\nwindows-command-not-recognized/),
    expect.stringMatching(ANNOTATED),
    UNTOUCHED,
  ])
})

test('terminal tools, when they are listed', async context => {
  const rows = [
    '@deepseek-ai/dsh-terminal',
    '@deepseek-ai/dsh-terminal-bash',
    join(DSH_FOLDER, 'node_modules/@deepseek-ai/dsh-tool-terminal/lib/index.js'),
  ]
  const patch = [
    { insert: rows.map((name, index) => ({ id: `terminal-${index}`, name })) },
    { id: 'loud-failure', config: { shellTools: ['terminal_send', 'terminal_read'] } },
  ]
  const inTerminal =
    (name, args) =>
    ([opened]) => ({ name, args: { sessionId: /pty-\d+/.exec(opened.text)[0], ...args } })
  const { results, output } = await (
    await createHome(context, BOTH)
  ).run(
    [
      { name: 'terminal_open', args: { type: 'shell' } },
      inTerminal('terminal_send', { text: CRASH_WITHOUT_PIPE }),
      inTerminal('terminal_read'),
    ],
    { patch },
  )
  expect(results[1]?.text, output).toMatch(/^\[loud-failure\] python failed\.\n[^]*\[session: running\]$/)
  expect(results[2].text).toMatch(/^(?!\[loud)[^]*Traceback/)
  expect(noticesOf(results[2])).toEqual([])
})

test('long output: a failure in the cut part is found, and the block stays within the inline cap', async context => {
  const long = '{ seq 2; python3 -c "1/0"; yes 好好好 | head -40000; } 2>&1 | cat'
  const { texts } = await (
    await createHome(context, BOTH)
  ).run([
    long,
    results => {
      const [, line, spill] = /see line (\d+) of (\S+)\)/.exec(results[0].text)
      const stored = readFileSync(/stored at: (\S+)\. /.exec(results[0].text)[1], 'utf8')
      return `sed -n ${line}p ${spill}; echo ${Buffer.byteLength(stored) > 64_000 && stored.startsWith('[loud-failure]')}`
    },
  ])
  expect(texts[0]).toMatch(
    /^\[loud-failure\] python failed[^]*ZeroDivisionError[^]*\(Omitted \d+ bytes[^]*\[output truncated; full output: \S+\]$/,
  )
  expect(Buffer.byteLength(texts[0])).toBeLessThanOrEqual(50_000)
  expect(texts[1]).toBe('Traceback (most recent call last):\ntrue\n')
})

test('a runaway pattern lets the result pass, and is named once', async context => {
  const patch = [
    { id: 'loud-failure', config: { rules: [{ id: 'runaway', pattern: '(a+)+$', action: 'error', message: 'm' }] } },
  ]
  const bait = `${'a'.repeat(60)}!`
  const { results, texts } = await (
    await createHome(context, BOTH)
  ).run([`echo ${bait}`, `echo ${bait}; ${CRASH}`], { patch })
  expect(texts).toEqual([`${bait}\n`, expect.stringMatching(BLOCKED)])
  expect(results.map(noticesOf)).toEqual([[expect.stringContaining('Rule runaway ')], []])
})
