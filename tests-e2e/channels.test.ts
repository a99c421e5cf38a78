// Each place where the real dsh runs a shell.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { needs } from '../packages/core/test/support.ts'
import {
  ANNOTATED,
  BLOCKED,
  BOTH,
  CRASH,
  createHome,
  inner,
  NO_MATCH,
  noticesOf,
  pwsh,
  runCode,
  UNTOUCHED,
  WITH_PWSH,
} from './support/dsh.ts'
import { DSH_FOLDER } from './support/paths.ts'
import { RELEASES } from './support/releases.ts'

// After 150 ms, a terminal takes any reader of stdin as waiting for input, even `tail` in a pipe, and returns early.
const CRASH_WITHOUT_PIPE = 'python3 -c "1/0"; true'

describe.each(RELEASES)('on dsh $version', release => {
  test('Code Mode: the verdict arrives as a notice, even when the program catches the error', async context => {
    const { results } = await (
      await createHome(context, BOTH, { release })
    ).run(
      [
        runCode(`try { ${inner(CRASH)} } catch {} return 'caught'`),
        runCode(`return (${inner(NO_MATCH)}).exitCode`),
        runCode('console.log("Traceback (most recent call last):\\nKeyError: 1")'),
        runCode(`try { ${inner(CRASH)} } catch (error) { console.log(error.message) }`),
      ],
      {
        env: { ...release.seeingTools, DSH_TOOLS_MODE: release.codeMode },
        patch: [{ id: 'loud-failure', config: { shellTools: ['bash', 'run_code'] } }],
      },
    )
    expect(results[0].text).toContain('caught')
    expect(results.map(noticesOf)).toEqual([
      [expect.stringMatching(/^\[loud-failure\] [^]*python-traceback-with-success/)],
      [expect.stringMatching(/^\[benign-exit\] "grep" \(exit 1 = no matching lines/)],
      [expect.stringMatching(/run_code[^]*python-traceback-with-success/)],
      [expect.stringMatching(/^\[loud-failure\] /)],
    ])
  })

  test("the minimal preset's persistent shell", async context => {
    const home = await createHome(context, BOTH, { release, profile: 'web' })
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
    // Later releases have another marker, and print it for 0 too.
    const inOldForm = text =>
      text
        .replace(/\n?\[Command finished with exit code 0\]$/, '')
        .replace('Command finished with exit code', 'exit code:')
    expect(texts.map(inOldForm), output).toEqual([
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
    const calls = ['nosuchcommand; "done"', NO_MATCH, 'grep zz missing 2>$null'].map(command => pwsh(command))
    const home = await createHome(context, BOTH, { release })
    const { texts } = await home.run(calls, { patch: WITH_PWSH, env: release.seeingTools })
    expect(texts).toEqual([
      expect.stringMatching(/^\[loud-failure\] .*\nwindows-command-not-recognized/),
      expect.stringMatching(ANNOTATED),
      UNTOUCHED,
    ])
  })

  // How long these take is in the benchmark.
  test('a PowerShell command of 60 KB gets its result whole', async context => {
    needs(context, 'pwsh')
    const variables = `$a = ''; "${'$a'.repeat(30_000)}(done)"; nosuchcommand; "end"`
    const errors = `1..300 | % { Get-Item "missing-$_" }; exit 0; 1${' | sort'.repeat(8500)}`
    const home = await createHome(context, BOTH, { release })
    const { texts } = await home.run([pwsh(variables), pwsh(errors)], { patch: WITH_PWSH, env: release.seeingTools })
    expect(texts[0]).toMatch(/^\(done\)\nend\n\[stderr\]\n[^]*nosuchcommand/m)
    expect(texts[1].match(/^.*Get-Item: .*missing-\d+'/gm).length).toBeGreaterThanOrEqual(300)
  })

  test('a runaway pattern lets the result pass, and is named once', async context => {
    const patch = [
      { id: 'loud-failure', config: { rules: [{ id: 'runaway', pattern: '(a+)+$', action: 'error', message: 'm' }] } },
    ]
    const bait = `${'a'.repeat(60)}!`
    const { results, texts } = await (
      await createHome(context, BOTH, { release })
    ).run([`echo ${bait}`, `echo ${bait}; ${CRASH}`], { patch })
    expect(texts).toEqual([`${bait}\n`, expect.stringMatching(BLOCKED)])
    expect(results.map(noticesOf)).toEqual([[expect.stringContaining('Rule runaway ')], []])
  })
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
  expect(results[1]?.text, output).toMatch(/^\[loud-failure\] python failed: .*\n[^]*\[session: running\]$/)
  expect(results[2].text).toMatch(/^(?!\[loud)[^]*Traceback/)
  expect(noticesOf(results[2])).toEqual([])
})
