// What lasts for a conversation in the real dsh: the project's rules and the slash commands.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { stringify } from 'yaml'
import { run, scratch } from '../packages/core/test/support.ts'
import { ANNOTATED, BOTH, CRASH, createHome, fixture, NO_MATCH, noticesOf, TASK, UNTOUCHED } from './support/dsh.ts'
import { ROOT } from './support/paths.ts'
import { CURRENT, RELEASES } from './support/releases.ts'
import { built, startRuntime } from './tools/runtime.ts'

const UNREAD = /^Project rules: .*exit-plugins\.yml is not being read, because projectRules is false\.$/m
const both = config => ['loud-failure', 'dsh-benign-exit'].map(id => ({ id, config }))
const rule = (id, message = id) => ({ id, pattern: `^${id}$`, flags: 'm', message })
const PROJECT = stringify([
  {
    id: 'loud-failure',
    config: { rules: [rule('theirs'), rule('shared', 'from the project')], ignore: [{ command: 'python3' }] },
  },
  { id: 'dsh-benign-exit', config: { disable: ['grep'] } },
])

function writeProject(root, text) {
  mkdirSync(join(root, '.dsh'), { recursive: true })
  writeFileSync(join(root, '.dsh/exit-plugins.yml'), text)
}

describe.each(RELEASES)('on dsh $version', release => {
  test('what is said once in a conversation is not said again when that is reopened', async context => {
    const home = await createHome(context, BOTH, { release })
    writeProject(home.cwd, '- a: [')
    const patch = both({ projectRules: true })
    const told = ({ items }) => items.filter(item => /^\[(?:loud|benign).* is skipped/.test(item.text)).length
    expect(told(await home.run(['true', 'true'], { patch }))).toBe(1)
    const [workspace] = readdirSync(join(home.home, 'sessions'))
    const [reopen] = readdirSync(join(home.home, 'sessions', workspace))
    const again = release === CURRENT ? { flags: ['--session-id', reopen] } : { session: { reopen } }
    const reopened = await home.run(['true'], { task: 'Go on.', patch, ...again })
    expect([reopened.items.some(item => item.text === TASK), told(reopened)]).toEqual([true, 1])
  })

  test("a project's rules merge with the profile's, and are read before the agent can write them", async context => {
    const home = await createHome(context, BOTH, { release })
    writeProject(home.cwd, PROJECT)
    const calls = ['echo "[]" >.dsh/exit-plugins.yml', 'echo theirs; echo ours; echo shared', CRASH, NO_MATCH]
    expect((await home.run([NO_MATCH])).texts[0]).toMatch(ANNOTATED)
    const patch = [
      { id: 'loud-failure', config: { projectRules: true, rules: [rule('ours'), rule('shared', 'from the profile')] } },
      both({ projectRules: true })[1],
    ]
    const { results, texts } = await home.run(calls, { patch })
    expect(noticesOf(results[1])).toEqual([
      expect.stringMatching(/\(theirs\)\n.*from the project .*\(shared\)\n.*\(ours\)$/),
    ])
    expect(texts.slice(2)).toEqual([expect.stringMatching(/^\[stderr\]/), UNTOUCHED])
  })

  test('a bad project file is skipped whole, with one notice', async context => {
    const home = await createHome(context, BOTH, { release })
    writeProject(home.cwd, PROJECT.replace('ignore:', 'order: 1\n    ignore:'))
    const { items, texts, exitCode } = await home.run([NO_MATCH, 'echo theirs'], {
      patch: both({ projectRules: true }),
    })
    expect(items.map(item => item.text).filter(text => /^\[(?:loud|benign)/.test(text))).toEqual([
      expect.stringMatching(/exit-plugins\.yml is skipped: .*"order"/),
    ])
    expect([exitCode, texts[0]]).toEqual([0, expect.stringMatching(ANNOTATED)])
  })

  test('the slash commands tell how things stand', async context => {
    const home = await createHome(context, BOTH, { release })
    const patch = [
      { id: 'loud-failure', config: { disable: ['killed'] } },
      { id: 'dsh-benign-exit', config: { recordStatuses: false } },
      fixture('slash'),
    ]
    writeProject(home.cwd, PROJECT)
    const { texts } = await home.run(
      [CRASH, `${CRASH} -n 9`, NO_MATCH, 'grep zz missing', ': /loud-failure', ': /benign-exit'],
      { patch },
    )
    expect(texts[4].split('\n')).toEqual([
      expect.stringMatching(/^loud-failure \d+\.\d+\.\d+ is on\.$/),
      'Statuses are being recorded.',
      'Verdicts in this conversation:',
      '- python-traceback-with-success: 2 blocks',
      expect.stringMatching(/^Last verdict: block for "python3/),
      expect.stringMatching(/^- It said: \[loud-failure\] .*ZeroDivisionError/),
      expect.stringMatching(/^- Why: ./),
      '- Its statuses were recorded',
      'Last command judged: silent for "grep zz missing"',
      expect.stringMatching(/^- Why: ./),
      'Config that differs from the defaults:',
      '- disable: [killed]',
      expect.stringMatching(UNREAD),
    ])
    expect(texts[5]).toMatch(UNREAD)
    expect(texts[5]).toMatch(
      /^benign-exit \S+ is on\.\nStatuses are not being recorded, because recordStatuses is false\.\n.*\n- grep: 1 annotation\n/,
    )
  })

  test('near the size cap, the exit marker stays last', async context => {
    const home = await createHome(context, BOTH, { release })
    const sizes = [49_000, 49_900, 49_950]
    const { results } = await home.run(sizes.map(size => `yes | head -c ${size}; ${NO_MATCH}`))
    for (const { text } of results) expect(text.slice(-200)).toMatch(/\n\[exit code: 1\]$/)
    expect(results.map(result => [result.text, ...noticesOf(result)].join().split('(exit 1 = ').length - 1)).toEqual([
      1, 1, 1,
    ])
    expect(noticesOf(results[0])).toEqual([])
  })
})

test('the Plugins page gets a title in English and Chinese, and an icon', async context => {
  const home = await createHome(context, BOTH, { release: CURRENT })
  const { texts } = await home.run([': dsh-plugin-loud-failure', ': dsh-benign-exit'], { patch: [fixture('metadata')] })
  const inBoth = { en: expect.stringMatching(/^[A-Z][ -~]+$/), zh: expect.stringMatching(/\p{Script=Han}/u) }
  const icon = expect.stringMatching(/^data:image\/svg\+xml;base64,./)
  expect(texts.map(text => JSON.parse(text))).toEqual(Array(2).fill({ title: inBoth, description: inBoth, icon }))
})

describe('the project file', () => {
  async function noticesIn(cwd, config = {}) {
    const { ctx, call } = await startRuntime([[await built('loud-failure'), { projectRules: true, ...config }]])
    onTestFinished(() => ctx.fiber.dispose())
    const agent = { session: { header: { cwd } } }
    const echo = async () => (await call('bash', { command: 'echo theirs', description: 'd' }, { agent })).notices
    return [...(await echo()), ...(await echo())]
  }

  test.each([
    ['as saved', PROJECT],
    ['with CRLF and a BOM', `\uFEFF${PROJECT.replaceAll('\n', '\r\n')}`],
  ])('is found at the top of the repository, %s', async (_, text) => {
    const root = scratch()
    run('git init -q; mkdir -p a/b', { cwd: root })
    writeProject(root, text)
    expect(await noticesIn(join(root, 'a/b'))).toEqual(Array(2).fill(expect.stringContaining('(theirs)')))
  })

  test.each([
    ['- a: [', /line \d/],
    [Buffer.from(`\uFEFF${PROJECT}`, 'utf16le'), /save it as UTF-8/],
    [Buffer.from(PROJECT, 'utf16le'), /save it as UTF-8/],
    ['- id: loud-failure\n  config:\u00A0{}\n  name: a', /line 2 has a no-break/],
    ['rules: []', /expected a list of rows/],
    [`${PROJECT}#${'x'.repeat(65_536)}`, /over 64 KiB/],
    ['- { id: loud-failure, config: { disable: !!js process.exit(9) } }', /never evaluated/],
    ['- { id: loud-failure, config: { rules: [{ id: a, pattern: "(", message: m }] } }', /rule "a": invalid pattern/],
    ['- { id: loud-failure, config: { rules: a } }', /rules must be a list/],
    ['- { id: loud-failure, config: { recordStatuses: true } }', /cannot set .*"recordStatuses"/],
    ['- { id: loud-failure, config: { ignore: [{ command: a, rules: [nosuch] }] } }', /unknown rule id "nosuch"/],
    ['- { id: loud-failure, disabled: true }', /cannot set .*"disabled"/],
    ['- { id: loud-failure, rules: [] }', /"rules" is beside config:/],
  ])('bad file %# names its cause once', async (text, cause) => {
    const root = scratch()
    writeProject(root, text)
    expect(await noticesIn(root)).toEqual([expect.stringMatching(cause)])
  })

  test("a profile's ignore may name one of its rules, or another project's, but a typo is told", async () => {
    const root = scratch()
    writeProject(root, PROJECT)
    const ignoring = (...rules) => noticesIn(root, { ignore: [{ command: 'echo', rules }] })
    expect(await ignoring('theirs', 'of-another-project')).toEqual([])
    expect(await ignoring('thiers')).toContainEqual(expect.stringContaining('"thiers", and the rule is "theirs"'))
  })

  test('may be absent, but not a link or a pipe', async () => {
    const [absent, linked, piped] = [scratch(), scratch(), scratch()]
    run('mkdir .dsh; mkfifo .dsh/exit-plugins.yml', { cwd: piped })
    mkdirSync(join(linked, '.dsh'))
    symlinkSync(join(ROOT, 'package.json'), join(linked, '.dsh/exit-plugins.yml'))
    expect([await noticesIn(absent), await noticesIn(linked), await noticesIn(piped)]).toEqual([
      [],
      [expect.stringContaining('it is a link')],
      [expect.stringContaining('not a regular file')],
    ])
  })
})
