// Each package's command, from its unpacked tarball, with no harness in reach.
import { execFileSync, spawnSync } from 'node:child_process'
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, inject, test } from 'vitest'
import { stringify } from 'yaml'
import { needs, run, scratch } from '../packages/core/test/support.ts'
import { announcement, bash, BOTH, CRASH, createHome, NO_MATCH, readJob, runCode, startJob } from './support/dsh.ts'
import { RELEASES } from './support/releases.ts'

const installed = mkdtempSync(join(tmpdir(), 'exit-plugins-cli-'))
afterAll(() => rmSync(installed, { recursive: true }))
const [loud, benign] = BOTH.map(name => {
  mkdirSync(join(installed, name))
  execFileSync('tar', ['-xzf', inject('tarballs')[name], '-C', join(installed, name), '--strip-components=1'])
  const bin = join(
    installed,
    name,
    JSON.parse(readFileSync(join(installed, name, 'package.json'), 'utf8')).bin[`dsh-${name}`],
  )
  return (args, { input = '', env, node = [], ...more } = {}) =>
    spawnSync(process.execPath, [...node, bin, ...args], {
      input,
      encoding: 'utf8',
      env: { ...process.env, ...env },
      ...more,
    })
})
const json = (cli, args, options) => JSON.parse(cli([...args, '--json'], options).stdout)

function file(content, name = 'file') {
  const path = join(scratch(), name)
  writeFileSync(path, content)
  return path
}

const TRACE = 'Traceback (most recent call last):\nKeyError: 1\n'
const PROFILE = `- id: tools
  config: { mode: !!js process.exit(9) }
- insert:
    - { id: other, name: other, disabled: !!js "require('fs')" }
- id: loud-failure
  config: { builtinRules: false }
- id: loud-failure
  config:
    disable: [pytest-failed]
    rules:
      - { id: mine, pattern: oops, action: error, message: It broke. }
- id: dsh-benign-exit
  config:
    extraRules:
      - { command: mytool, exitCodes: [3], reason: nothing to do }
      - { command: grep, exitCodes: [2], reason: fine }
`

describe('rules', () => {
  test.each([
    ['as saved', PROFILE],
    ['with CR', PROFILE.replaceAll('\n', '\r')],
    ['with CRLF and a BOM', `\uFEFF${PROFILE.replaceAll('\n', '\r\n')}`],
  ])('lists the rules in effect, from a profile %s', (_, profile) => {
    const ids = json(loud, ['rules', '--config', file(profile)]).rules.map(rule => rule.id)
    expect(ids).toEqual(expect.arrayContaining(['mine', 'jest-failed']))
    expect(ids).not.toContain('pytest-failed')
    expect(benign(['rules', '--config', file(profile)])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/exit 3 +mytool: nothing to do/),
      stderr: expect.stringContaining('"grep" is skipped'),
    })
  })

  test('shows one rule', () => {
    expect(loud(['rules', 'pytest-failed']).stdout).toMatch(
      /^pytest-failed\n[^]*effect +error[^]*patterns +\/[^]*source +runs of pytest/,
    )
    expect(json(benign, ['rules', 'git-diff']).rules).toMatchObject([{ id: 'git-diff', effect: 'exit 1' }])
  })

  test('--test checks the examples, and exits 1 on a wrong one', () => {
    const config = misses =>
      file(
        stringify([
          {
            id: 'loud-failure',
            config: {
              rules: [
                { id: 'mine', command: 'acme', pattern: 'oops', message: 'm', examples: { hits: ['oops'], misses } },
              ],
            },
          },
          {
            id: 'dsh-benign-exit',
            config: {
              extraRules: [
                {
                  command: 'acme drift',
                  exitCodes: [3],
                  reason: 'r',
                  examples: { hits: ['acme -v drift'], misses: ['acme plan'] },
                },
              ],
            },
          },
        ]),
      )
    const right = config(['fine', { command: 'cat RUNBOOK.md', stdout: 'oops' }])
    expect(loud(['rules', '--test', '--config', right])).toMatchObject({
      status: 0,
      stdout: '3 of 3 examples are right.\n',
    })
    expect(benign(['rules', '--test', '--config', right])).toMatchObject({
      status: 0,
      stdout: '2 of 2 examples are right.\n',
    })
    expect(loud(['rules', '--test', '--config', config(['whoops'])])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^mine: "acme" with "whoops" should miss, but hits/),
    })
  })

  test("--test uses an example's statuses", () => {
    const example = statuses => ({ command: 'cd d 2>/dev/null && acme', statuses })
    const test = examples => {
      const extraRules = [{ command: 'acme', exitCodes: [1], reason: 'r', examples }]
      return benign([
        'rules',
        '--test',
        '--config',
        file(stringify([{ id: 'dsh-benign-exit', config: { extraRules } }])),
      ])
    }
    expect(test({ hits: [example([0, 1])], misses: [example([1, 'skipped'])] }).stdout).toMatch(/^2 of 2/)
    expect(test({ hits: [example([1])] })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/acme.*got 1 for 2/),
    })
  })

  test.each([
    ['- id: loud-failure\n  config: {}\n  disable: [killed]', /"disable" is beside config:/],
    ['- { id: loud-failure, config: { rules: [{ id: a, pattern: "\\bx", message: m }] } }', /backspace/],
    ['- { id: loud-failure, config: { rules: [{ id: a, pattern: "x|", message: m }] } }', /matches everything/],
  ])('warns of %j', (profile, warning) =>
    expect(loud(['rules', '--config', file(profile)])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(warning),
    }),
  )
})

describe('which config is used', () => {
  test('is always said', () => {
    const path = file(PROFILE)
    expect(loud(['rules']).stderr).toMatch(/^dsh-loud-failure: config: the defaults/)
    expect(loud(['check', '--command', 'a', '--config', path]).stderr).toBe(`dsh-loud-failure: config: ${path}\n`)
    expect([json(loud, ['rules']).config, json(loud, ['rules', '--config', path]).config]).toEqual([[], [path]])
  })

  test.for(RELEASES)(
    "the profile's, with --profile or through dsh plugin exec on $version",
    async (release, context) => {
      const home = await createHome(context, ['loud-failure'], { release })
      const withProfile = () => json(loud, ['rules', 'mine', '--profile', 'headless'], { env: { DSH_HOME: home.home } })
      home.configure(PROFILE)
      expect(withProfile()).toMatchObject({
        config: [home.profileFile('cordis.patch.yml')],
        rules: [{ effect: 'error' }],
      })
      expect(await home.plugin('exec', 'dsh-loud-failure', 'rules', 'mine')).toMatchObject({
        exitCode: 0,
        output: expect.stringContaining('It broke.'),
      })
      // The home's own file comes after the profile's.
      writeFileSync(join(home.home, 'cordis.patch.yml'), PROFILE.replace('action: error', 'action: context'))
      expect(withProfile().rules).toMatchObject([{ effect: 'context' }])
    },
  )

  test("with projectRules, the project's rules too", () => {
    const cwd = scratch()
    mkdirSync(join(cwd, '.dsh'))
    writeFileSync(join(cwd, '.dsh/exit-plugins.yml'), PROFILE)
    const config = file('- { id: loud-failure, config: { projectRules: true } }')
    expect(json(loud, ['rules', 'mine', '--config', config], { cwd }).config).toHaveLength(2)
  })
})

test('--version', () => {
  expect(loud(['--version']).stdout).toBe(
    `${JSON.parse(readFileSync(join(installed, 'loud-failure/package.json'), 'utf8')).version}\n`,
  )
})

test('a failed write is an error, and a closed pipe is not', () => {
  const cli = `'${process.execPath}' '${join(installed, 'loud-failure/lib/cli.js')}' rules`
  expect(run(`${cli} >/dev/full`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('standard output: no space left'),
  })
  expect(run(`set -o pipefail; ${cli} | true`).exitCode).toBe(0)
})

describe('check', () => {
  test('shows what the model would see, and never runs the command', () => {
    const marker = join(scratch(), 'ran')
    const checked = json(loud, ['check', '--command', `touch ${marker}; python a.py | tail`, '--stderr', file(TRACE)], {
      input: 'out\n',
    })
    expect(checked).toMatchObject({
      verdict: 'block',
      rules: ['python-traceback-with-success'],
      result: expect.stringMatching(/^\[loud-failure\][^]*\nout\n\[stderr\]\nTraceback/),
    })
    expect(existsSync(marker)).toBe(false)
    expect(benign(['check', '--command', 'grep x f', '--exit-code', '1', '--tool', 'pwsh']).stdout).toMatch(
      /\(exit 1 = no matching lines.*\n\[exit code: 1\]/,
    )
  })

  test('gives the reason for silence', () => {
    expect(benign(['check', '--command', 'cd d 2>/dev/null && grep x f', '--exit-code', '1']).stdout).toContain(
      'Decided by: hidden-errors',
    )
    expect(loud(['check', '--command', 'cat old.log'], { input: TRACE }).stdout).toContain('Decided by: stored-text')
  })

  test.each([
    ['./migrate | tail', ['1,0'], 'notice'],
    ['./migrate | tail', ['1', '0'], 'notice'],
    ['./migrate | tail', ['1， 0'], 'notice'],
    ['./migrate | tail', ['0,0'], 'silent'],
    ['./migrate | tail', ['unknown,0'], 'silent'],
    ['./build && ./deploy; echo done', ['1,skipped,0'], 'notice'],
    ['for f in a b; do ./migrate $f; done', ['1/0'], 'notice'],
    // In the order typed, not the order of starting.
    ['echo "$(./migrate)"', ['0,1'], 'notice'],
  ])('%s with --statuses %j is %s', (command, statuses, verdict) => {
    const checked = json(loud, ['check', '--command', command, '--statuses', ...statuses])
    expect(checked.verdict).toBe(verdict)
    if (verdict === 'notice') expect(checked.notices[0]).toMatch(/\.\/(?:migrate|build)[^"]*" exited 1/)
  })

  test('statuses settle whose exit code it was', () => {
    const args = ['check', '--command', 'cd d 2>/dev/null && grep x f', '--exit-code', '1', '--statuses']
    expect(['0,1', '1,skipped'].map(list => json(benign, [...args, list]).verdict)).toEqual(['annotation', 'silent'])
  })

  test.each([
    ['UTF-8', text => Buffer.from(text)],
    ['UTF-16LE', text => Buffer.from(text, 'utf16le')],
    ['UTF-16BE', text => Buffer.from(text, 'utf16le').swap16()],
  ])('reads output that was saved as %s with a BOM', (_, encode) => {
    const saved = encode(`\uFEFF${TRACE.replace('1', "'名'").replaceAll('\n', '\r\n')}`)
    const args = ['check', '--command', 'python a.py 2>&1 | tail']
    for (const checked of [
      json(loud, args, { input: saved }),
      json(loud, [...args, '--stdout', file(saved)]),
      json(loud, [...args, '--stderr', file(saved)]),
    ])
      expect(checked).toMatchObject({ verdict: 'block', result: expect.stringContaining("KeyError: '名'") })
  })

  test("takes Windows' exit codes", () => {
    const rule = '{ command: setup, exitCodes: [3010], reason: a restart is needed }'
    const config = file(`- { id: dsh-benign-exit, config: { extraRules: [${rule}] } }`)
    const args = ['check', '--tool', 'pwsh', '--config', config, '--command']
    expect(
      json(benign, [...args, 'setup; exit $LASTEXITCODE', '--exit-code', '3010', '--statuses', '3010']).verdict,
    ).toBe('annotation')
    expect(json(loud, [...args, './build; ./pack', '--statuses', '-1073741819,0']).notices[0]).toContain('./build')
  })

  test('says what decided', () => {
    const args = ['check', '--command', './migrate | tail', '--statuses', '1,0']
    const { reason, reasons } = json(loud, args)
    expect(reasons).toMatchObject([{ id: 'recorded-failure', text: reason }])
    expect(loud(args).stdout).toContain('\nDecided by: recorded-failure\n')
  })

  test("says when a user's rule missed only by its command", () => {
    const config = file(
      stringify([
        { id: 'loud-failure', config: { rules: [{ id: 'mine', command: 'acme', pattern: 'oops', message: 'm' }] } },
        { id: 'dsh-benign-exit', config: { extraRules: [{ command: 'acme', exitCodes: [3], reason: 'r' }] } },
      ]),
    )
    const args = ['check', '--config', config, '--command', 'other']
    expect(json(loud, args, { input: 'oops\n' }).reasons).toMatchObject([
      { id: 'command-differs', text: expect.stringContaining('mine') },
    ])
    expect(json(benign, [...args, '--exit-code', '3']).reasons).toMatchObject([
      { id: 'command-differs', text: expect.stringContaining('acme') },
    ])
  })

  test('keeps control codes off the terminal', () => {
    for (const more of [[], ['--json']])
      expect(
        loud(['check', '--command', 'a', ...more], { input: 'a\x1B]0;title\x07\x1B[2J\x9B\u202Eb' }).stdout.replaceAll(
          '\n',
          '',
        ),
      ).not.toMatch(/[\p{Cc}\u202E]/u)
  })
})

test.each([
  [() => [], /no command/],
  [() => ['nosuch'], /unknown command 'nosuch'/],
  [() => ['rules', '--nosuch'], /--nosuch/],
  [() => ['check'], /required option '--command/],
  [() => ['check', '--command', ' '], /--command.* is empty/],
  [() => ['rules', 'a', 'b'], /too many arguments/],
  [() => ['check', '--command', 'a', '--exit-code', '1.5'], /--exit-code/],
  [() => ['check', '--command', 'a', '--exit-code', '4294967296'], /--exit-code/],
  [() => ['check', '--command', 'a', '--tool', 'fish'], /--tool/],
  [() => ['check', '--command', 'a', '--stderr', '/missing'], /\/missing: no such file/],
  [() => ['check', '--command', 'a | b -c', '--statuses', '1'], /got 1 for 2 \("a", "b -c"\)/],
  [() => ['check', '--command', 'a', '--statuses', 'failed'], /"skipped" or "unknown", not "failed"/],
  [() => ['check', '--command', 'if', '--statuses', '1'], /statuses cannot be tied to steps/],
  [() => ['audit', '/missing'], /\/missing: no such file/],
  [() => ['rules', '--config', file('- a: [')], /line \d/],
  [() => ['rules', '--config', file('rules: []')], /expected a list of rows/],
  [() => ['rules', '--config', file(Buffer.from('\uFEFF[]', 'utf16le'))], /not UTF-8; save it as UTF-8/],
  [() => ['rules', '--config', file('#'.repeat(2 ** 20 + 1))], /over 1 MiB/],
  [() => ['rules', '--config', file('- { id: loud-failure, config: { nosuch: 1 } }')], /unknown key "nosuch"/],
  [
    () => ['rules', '--config', file('- { id: loud-failure, config: { order: !!js process.exit(9) } }')],
    /config\.order is a !!js expression/,
  ],
  [
    () => [
      'rules',
      '--config',
      file('- { id: a, config: &a { order: 1 } }\n- { id: loud-failure, config: { <<: *a } }'),
    ],
    /merge key/,
  ],
  [() => ['rules', '--config', file('[]\n- id: loud-failure\n')], /delete the \[\]/],
  [() => ['rules', '--config', file('- &a { id: loud-failure, config: [*a] }')], /nested too deep/],
  [() => ['rules', '--config', file('- { id: loud-failure, config: { order: "1" } }')], /but got the text "1"/],
  [() => ['rules', '--profile', 'nosuch'], /no profile "nosuch"/],
  [() => ['rules', '--profile', 'a', '--config', 'b'], /'--config <file>' cannot be used with/],
  [() => ['rules', 'nosuch'], /no rule "nosuch"/],
  [() => ['audit', '--test'], /unknown option '--test'/],
])('bad input %# gives one line and exit 2', (args, message) => {
  const { status, stdout, stderr } = loud(args())
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' })
  expect(stderr).toMatch(/^dsh-loud-failure: .*\n$/)
  expect(stderr).toMatch(message)
})

test('on a terminal there is progress, and colour unless NO_COLOR is set', context => {
  needs(context, 'script')
  const log = file('{"type":"session","version":0,"id":"s"}\n')
  const onTerminal = (args, NO_COLOR) =>
    run(`script -qc "'${process.execPath}' '${join(installed, 'loud-failure/lib/cli.js')}' ${args}" /dev/null`, {
      env: { NO_COLOR, TERM: 'xterm', CI: undefined, FORCE_COLOR: undefined },
    }).stdout
  expect(onTerminal(`audit ${log}`)).toContain('Reading session 1 of 1')
  expect(onTerminal('check --command a')).toContain('\x1B[1m')
  expect(onTerminal('check --command a', '1')).not.toContain('\x1B[')
})

test('--help', () =>
  expect(benign(['check', '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/dsh-benign-exit check[^]*--exit-code[^]*--json/),
  }))

describe('audit', () => {
  const job = [
    bash('diff /dev/null <(echo a)', { run_in_background: true }),
    results => readJob(/job (\S+)/.exec(results.at(-1).text)[1]),
  ]
  const CALLS = [CRASH, NO_MATCH, 'cat missing; true', 'echo oops', ...job]

  describe.each(RELEASES)('on dsh $version', release => {
    test('with unchanged rules, both counts are the same', async context => {
      const home = await createHome(context, BOTH, { release })
      const needRecord = [
        'python3 -c "exit(3)" | tail',
        'python3 -c "exit(3)" | grep zz',
        'cd . 2>/dev/null && grep zz /dev/null',
      ]
      const isCutOff = `(python3 -c 1/0; seq 100000) 2>&1 | cat`
      const inCode = command =>
        `await tools.bash({ command: ${JSON.stringify(command)}, description: 'd' }).catch(() => {})`
      function* script() {
        yield* [CRASH, NO_MATCH, ...needRecord, isCutOff]
        yield [bash('cat missing; true'), bash('echo fine'), bash('cat absent; true')]
        // It is recorded as 0, so at the time its missing last line meant nothing.
        yield 'git init -q; git -c user.name=T -c user.email=t@example.com commit --allow-empty -m m | tail -1'
        for (const [index, command] of [CRASH, NO_MATCH].entries()) {
          const id = yield* startJob(`until test -f go${index}; do sleep 0.02; done; ${command}`)
          yield* announcement(`touch go${index}`)
          yield readJob(id)
        }
      }
      const runs = [
        await home.run(script),
        await home.run(['touch denied 2>&1 | tail'], { env: { DSH_PERMISSION_MODE: 'read-only' } }),
        await home.run([runCode([CRASH, NO_MATCH, 'cat missing; true'].map(inCode).join('\n'))], {
          env: { ...release.seeingTools, DSH_TOOLS_MODE: release.codeMode },
        }),
      ]
      expect(runs.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0])

      const args = ['audit', join(home.home, 'sessions')]
      for (const [cli, spoken] of [
        [loud, /\[loud-failure\]/],
        [benign, /\(exit 1 = /],
      ]) {
        const { would, already, changed, notReplayed } = json(cli, args)
        expect(changed).toEqual({ count: 0, examples: [] })
        expect(would).toEqual(already)
        expect(notReplayed).toBeGreaterThan(0)
        const said = runs
          .slice(0, 2)
          .flatMap(({ items }) => items)
          .filter(({ role, text }) => role !== 'system' && spoken.test(text ?? ''))
        const inCodeMode = cli === loud ? 2 : 1
        expect(already.block + already.notice + already.annotation).toBe(said.length + inCodeMode)
      }
      expect(loud(args).stdout).toMatch(/no statuses[^]*\n +> ZeroDivisionError: division by zero\n/)
    })

    test('replays real sessions, compressed and plain, and recognises our earlier work', async context => {
      const home = await createHome(context, [], { release })
      const sessions = join(home.home, 'sessions')
      await home.run(CALLS)
      await home.plugin('add', ...Object.values(inject('tarballs')))
      await home.run(CALLS, {
        patch: [{ id: 'session-persistence-jsonl', config: { root: join(sessions, 'plain'), compression: 'none' } }],
      })
      await home.run(
        [
          {
            name: 'run_code',
            args: {
              code: `await tools.bash({ command: '${NO_MATCH}', description: 'Run it' })`,
              description: 'Run it',
            },
          },
        ],
        { env: { ...release.seeingTools, DSH_TOOLS_MODE: release.codeMode } },
      )
      const options = { env: { DSH_HOME: home.home } }

      expect(json(loud, ['audit'], options)).toMatchObject({
        sessions: 3,
        calls: 14,
        would: { block: 2, notice: 2 },
        already: { block: 1, notice: 1 },
        problems: [],
      })
      expect(json(benign, ['audit'], options)).toMatchObject({ would: { annotation: 5 }, already: { annotation: 3 } })
      const { stdout } = loud(['audit', '--config', file(PROFILE)], options)
      expect(stdout).toMatch(/python-traceback-with-success +2 +█+/)
      expect(stdout).toContain('mine matches 2 calls, and would have blocked 2 that passed')
      expect(stdout).toMatch(/session-\S+ +echo oops/)

      const compressed = readdirSync(sessions, { recursive: true })
        .filter(path => path.endsWith('.zstd'))
        .map(path => join(sessions, path))
      const torn = file(readFileSync(compressed[0]).subarray(0, -20), 'session.jsonl.zstd')
      expect(json(loud, ['audit', torn])).toMatchObject({
        sessions: 1,
        shellCalls: expect.toSatisfy(count => count > 0),
        problems: [{ problem: expect.stringContaining('torn') }],
      })

      const withoutZstd = ['--import', 'data:text/javascript,import z from "node:zlib";delete z.zstdDecompressSync']
      expect(loud(['audit', torn], { node: withoutZstd })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('need Node 22.15'),
      })
    })
  })

  const jsonl = (header, events) =>
    [{ type: 'session', version: 4, id: 's', ...header }, ...events].map(line => JSON.stringify(line)).join('\n')
  const message = (source, text) => ({ type: 'user/message', data: { source, content: [{ type: 'text', text }] } })
  function call(name, args, text, isError = false) {
    const callId = crypto.randomUUID()
    return [
      { type: 'tool/call', data: { callId, name, arguments: JSON.stringify({ description: 'd', ...args }) } },
      {
        type: 'tool/result',
        data: { message: { role: 'tool', toolCallId: callId, content: [{ type: 'text', text }], isError } },
      },
    ]
  }
  const crash = () => call('bash', { command: 'python a.py | tail' }, `[stderr]\n${TRACE}`)

  test('recognises what release 0.2.0 wrote', () => {
    const block =
      '[loud-failure] pytest failed, although the exit code is 0.\npytest-failed: Tests failed. Fix them, or report that they fail. "1 failed in 0.1s"\n--- output ---\n1 failed in 0.1s\n'
    const annotation =
      "(no output)\n(exit 1 = no matching lines — the command's documented answer; report it, do not investigate)\n[exit code: 1]"
    const log = file(
      jsonl({}, [
        ...call('bash', { command: 'pytest | tail' }, block, true),
        ...call('bash', { command: NO_MATCH }, annotation),
        ...call('bash', { command: 'cat a; true' }, '[stderr]\ncat: a: No such file or directory\n'),
        message(
          { kind: 'plugin:loud-failure' },
          '[loud-failure] Check the result of "cat a; true" before relying on it.\nno-such-file-with-success: …',
        ),
      ]),
    )
    expect(json(loud, ['audit', log])).toMatchObject({ would: { block: 1 }, already: { block: 1, notice: 1 } })
    expect(json(benign, ['audit', log])).toMatchObject({ would: { annotation: 1 }, already: { annotation: 1 } })
  })

  test('recognises what release 0.3.0 wrote, and tells a changed rule from a missing record', () => {
    const block =
      "[loud-failure] pytest: 1 failed in 0.1s\npytest-failed (exit 0 is tail's)\n`set -o pipefail` would keep the status.\n--- output ---\n1 failed in 0.1s\n"
    const annotation =
      "(no output)\n(exit 1 = no matching lines — grep's answer to report, not an error)\n[exit code: 1]"
    const log = file(
      jsonl({}, [
        ...call('bash', { command: 'pytest | tail' }, block, true),
        ...call('bash', { command: 'cd d 2>/dev/null && grep x f' }, annotation),
        ...call('bash', { command: './migrate | tail' }, '(no output)'),
        message(
          { kind: 'plugin:loud-failure' },
          '[loud-failure] In "./migrate | tail": "./migrate" exited 3. (hidden-exit-status)',
        ),
      ]),
    )
    const audit = (cli, id, config = {}) => json(cli, ['audit', log, '--config', file(stringify([{ id, config }]))])
    const already = { block: 1, notice: 1 }
    expect(audit(loud, 'loud-failure')).toMatchObject({ already, would: already, notReplayed: 1 })
    expect(audit(loud, 'loud-failure', { ignore: [{ command: './migrate' }] })).toMatchObject({
      already,
      would: { block: 1, notice: 0 },
      notReplayed: 0,
      changed: { count: 1, examples: [{ command: './migrate | tail', earlier: 'notice', verdict: 'silent' }] },
    })
    expect(audit(benign, 'dsh-benign-exit')).toMatchObject({ would: { annotation: 1 }, notReplayed: 1 })
    expect(audit(benign, 'dsh-benign-exit', { disable: ['grep'] })).toMatchObject({
      already: { annotation: 1 },
      would: { annotation: 0 },
    })
  })

  test('recognises what release 0.4.0 wrote', () => {
    const problem = '✖ 1 problem (1 error, 0 warnings)'
    const block = `[loud-failure] npm run lint: ${problem}\neslint-errors (npm run lint exited 1)\n--- output ---\n${problem}\n`
    const annotation = "(no output)\n(exit 1 = no matching lines — grep's answer; make exited 0)\n[exit code: 1]"
    const log = file(
      jsonl({}, [
        ...call('bash', { command: 'npm run lint | tail' }, block, true),
        ...call('bash', { command: 'make 2>&1 | grep warning' }, annotation),
        ...call('bash', { command: 'curl -s localhost:81 | jq .' }, '(no output)'),
        message(
          { kind: 'plugin:loud-failure' },
          '[loud-failure] "curl -s localhost:81" exited 7. (hidden-exit-status)',
        ),
      ]),
    )
    expect(json(loud, ['audit', log])).toMatchObject({
      already: { block: 1, notice: 1 },
      would: { block: 2, notice: 0 },
      notReplayed: 1,
      changed: { count: 1, examples: [{ earlier: 'notice', verdict: 'block' }] },
    })
    expect(json(benign, ['audit', log])).toMatchObject({ already: { annotation: 1 }, would: { annotation: 1 } })
  })

  test("counts only a fork's own calls", () => {
    const mark = { type: 'session/end-seed', data: { inherited: true } }
    const log = jsonl({ isSeeded: true }, [...crash(), mark, ...crash(), mark, ...crash()])
    expect(json(loud, ['audit', file(log)])).toMatchObject({ calls: 1, would: { block: 1 } })
  })

  test("follows a promoted job's command, into a read or an announcement", () => {
    const promoted = id =>
      call('bash', { command: 'pytest | tail' }, `[still running after 60000ms; moved to background job ${id}]`)
    const log = jsonl({}, [
      ...promoted('bash-1'),
      ...call('job_output', { job_id: 'bash-1' }, '1 failed in 70s\n[status: completed, exit code: 0]'),
      ...promoted('bash-2'),
      message(
        { kind: 'tool-jobs' },
        'background job bash-2 (bash: pytest…) finished [status: completed, exit code: 0]. Output:\n1 failed in 70s',
      ),
    ])
    expect(json(loud, ['audit', file(log)]).rules).toMatchObject([
      { id: 'pytest-failed', count: 2, examples: [{ command: 'pytest | tail', verdict: 'block' }] },
    ])
  })

  test('gives one verdict for each of 120 jobs that are read long after their end', () => {
    const ids = Array.from({ length: 120 }, (_, index) => `bash-${index}`)
    const started = id =>
      call('bash', { command: 'pytest | tail', run_in_background: true }, `started background job ${id}`)
    const read = (id, text) => call('job_output', { job_id: id }, text)
    const log = jsonl({}, [
      ...ids.flatMap(id => [...started(id), ...read(id, '1 failed in 70s\n[status: running]')]),
      ...ids.flatMap(id => read(id, '1 failed in 70s\n[status: completed, exit code: 0]')),
    ])
    expect(json(loud, ['audit', file(log)]).rules).toMatchObject([{ id: 'pytest-failed', count: 120 }])
  })

  test('follows a linked folder once, and names a SQLite store', () => {
    const [sessions, elsewhere] = [scratch(), scratch()]
    writeFileSync(join(elsewhere, 'session.v4.jsonl'), jsonl({}, crash()))
    symlinkSync(elsewhere, join(sessions, 'linked'))
    symlinkSync(sessions, join(sessions, 'loop'))
    mkdirSync(join(sessions, '.segments'))
    writeFileSync(join(sessions, '.segments/sessions.sqlite'), '')
    expect(json(loud, ['audit', sessions])).toMatchObject({
      sessions: 1,
      problems: [{ problem: expect.stringContaining('SQLite') }],
    })
  })

  test('reads format 4, counts a pruned or inherited result once, and names what it cannot read', () => {
    const args = { command: 'python \x1B[2Ja.py | tail', description: 'd' }
    const content = [{ type: 'text', text: `[stderr]\n${TRACE}` }]
    const result = (callId, surfaceOp) => ({
      type: 'tool/result',
      surfaceOp,
      data: { message: { role: 'tool', toolCallId: callId, content, isError: false } },
    })
    const request = callId => ({ type: 'tool/call', data: { callId, name: 'bash', arguments: JSON.stringify(args) } })
    const events = [
      request('inherited'),
      result('inherited', 'append'),
      request('a'),
      result('a', 'append'),
      result('a', { op: 'replace' }),
      { type: 'tool/ptc-dispatch', data: { name: 'bash', arguments: args, content } },
    ]
    const log = [
      { type: 'session', version: 4, id: 's', seedLength: 2 },
      ...events.map((event, seq) => ({ ...event, seq })),
    ]
      .map(line => JSON.stringify(line))
      .join('\r\n\r\n')
    const paths = [file(`\uFEFF${log}\n{"type":`), file('{"type":"session","version":9}\n'), file('hello\n')]

    const audit = json(loud, ['audit', ...paths])
    expect(audit).toMatchObject({ sessions: 1, calls: 2, would: { block: 2 } })
    expect(audit.problems.map(({ problem }) => problem)).toEqual([
      expect.stringMatching(/torn.* line 14/),
      'unknown session format 9',
      expect.stringContaining('not a session log'),
    ])
    expect(loud(['audit', ...paths]).stdout).not.toContain('\x1B')
  })
})
