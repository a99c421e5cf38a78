// We show the model no output that it would not have got without us, wherever a redactor sits.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import {
  announcement,
  BOTH,
  createHome,
  fixture,
  GO,
  inner,
  NO_MATCH,
  noticesOf,
  readJob,
  runCode,
  startJob,
  WAIT,
} from './support/dsh.ts'
import { CURRENT, RELEASES } from './support/releases.ts'

const TOKEN = `tok_${'s3cr'.repeat(10)}`
/** Also the start of a token, which is all that a clipped line has. */
const LEAK = /tok_s/
const CRASH = 'python3 app.py 0 2>&1 | cat'
const between = (before, after) => `{ seq ${before}; python3 app.py 0; seq ${after}; } 2>&1 | cat`

async function homeWithSecret(context, release) {
  const home = await createHome(context, BOTH, { release })
  writeFileSync(join(home.cwd, 'secret'), TOKEN)
  writeFileSync(
    join(home.cwd, 'app.py'),
    'import sys\nraise ValueError("x" * int(sys.argv[1]) + " " + open("secret").read())\n',
  )
  return home
}

const isFlagged = result => [result.text, ...noticesOf(result)].some(text => text.startsWith('[loud-failure]'))

describe.each(RELEASES)('on dsh $version', release => {
  test('a secret stays hidden, and each failure is still flagged', async context => {
    const home = await homeWithSecret(context, release)
    const clipped = [40, 50, 200].map(length => `python3 app.py ${length} 2>&1 | cat`)
    const { items } = await home.run(
      async function* () {
        for (const command of [CRASH, ...clipped, between(300, 300)]) {
          const { text } = yield command
          expect(text).toMatch(/^\[loud-failure\] [^]*\nValueError: x* \[HIDDEN\]\n/)
        }
        expect(isFlagged(yield [CRASH, CRASH])).toBe(true)
        // In the part that the cap cuts out, and in the part that the stream has lost.
        expect(isFlagged(yield between(6000, 6000))).toBe(true)
        expect(isFlagged(yield between(2, 30_000))).toBe(true)

        const job = yield* startJob(`${WAIT}; ${CRASH}`)
        const announced = yield* announcement(GO)
        expect(isFlagged(release === CURRENT ? announced : yield readJob(job))).toBe(true)
      },
      { patch: [fixture('redactor')] },
    )
    expect(items.map(item => item.text).filter(text => LEAK.test(text))).toEqual([])
  })

  test('a notice from Code Mode quotes nothing', async context => {
    const home = await homeWithSecret(context, release)
    const { results, items } = await home.run(
      [runCode(`try { ${inner(CRASH)} } catch {} return 'caught'`), runCode(inner('python3 app.py 50 2>&1 | cat'))],
      { patch: [fixture('redactor')], env: { ...release.seeingTools, DSH_TOOLS_MODE: release.codeMode } },
    )
    expect(results.map(isFlagged)).toEqual([true, true])
    expect(noticesOf(results[0]).join()).not.toContain('ValueError')
    expect(items.map(item => item.text).filter(text => LEAK.test(text))).toEqual([])
  })

  test('of a command that a program made, only the names of its programs are said', async context => {
    const home = await homeWithSecret(context, release)
    writeFileSync(join(home.cwd, 'deploy'), '#!/bin/sh\nexit 3\n', { mode: 0o755 })
    writeFileSync(join(home.cwd, 'Makefile'), '%:\n\t@exit 1\n')
    const program = (command, more = '') => `
      const token = (${inner('cat secret')}).stdout.text
      try { await tools.bash({ command: \`${command}\`, description: 'Run it'${more} }) } catch (error) { return error.message.split('---')[0] }
      return 'over'`
    const commands = [
      './deploy ${token} | tail',
      'KEY=${token} ./deploy; echo done',
      '(./deploy ${token} && ./deploy) | tail',
      "bash -c './deploy ${token}' | tail",
      'env --nosuch ${token} ./deploy | tail',
      'make ${token} 2>&1 | tail',
      'python3 app.py 0 ${token} 2>&1 | cat',
      'cd . && grep ${token} /dev/null',
    ]
    const { results, items } = await home.run(
      [
        ...commands.map(command => runCode(program(command))),
        runCode(program('./deploy ${token} | tail', ', run_in_background: true')),
        runCode(`const [{ id }] = await tools.job_list({}).then(all => all.jobs ?? all).then(all => all.slice(-1))
          await tools.job_output({ job_id: id, wait: true }); return 'read'`),
      ],
      { env: { ...release.seeingTools, DSH_TOOLS_MODE: release.codeMode } },
    )
    const said = results.map(result => noticesOf(result).join())
    expect(said[0]).toContain('"deploy" exited 3')
    expect(said.slice(0, commands.length).filter(text => text === '')).toEqual([])
    expect(said.slice(commands.length).join()).toContain('"deploy" exited 3')
    // The harness's own announcement of a job has its command.
    const texts = items.map(item => item.text).filter(text => !text?.startsWith('background job'))
    expect(texts.filter(text => LEAK.test(text))).toEqual([])
  })

  test("a block keeps to the cap that is configured, and stores only the model's copy", async context => {
    const home = await homeWithSecret(context, release)
    const [config, sizeOf] =
      release === CURRENT
        ? [{ maxInlineTokens: 1000 }, text => text.length + 16]
        : [{ maxInlineBytes: 4000 }, text => Buffer.byteLength(text)]
    const { texts, results } = await home.run(
      function* () {
        const { text } = yield `{ seq 2; python3 app.py 0; yes 好好好 | head -40000; python3 app.py 0; } 2>&1 | cat`
        const stored = readFileSync(/They are stored in: (\S+)\. /.exec(text)[1], 'utf8')
        expect(stored).toContain('[HIDDEN]')
        expect(stored).not.toMatch(LEAK)

        const cutOff = yield between(2, 30_000)
        const [, line, spill] = /line (\d+) of ([^\s)]+)/.exec(cutOff.text)
        expect(readFileSync(spill, 'utf8').split('\n')[line - 1]).toMatch(/^(?:Traceback|ValueError)/)
        yield `yes | head -c 3960; ${NO_MATCH}`
      },
      { patch: [fixture('redactor'), { id: 'spill-policy', config }] },
    )
    for (const text of texts) expect(sizeOf(text)).toBeLessThanOrEqual(4000)
    expect(texts[0]).toMatch(/^\[loud-failure\] /)
    // The harness's own cut may halve the first character.
    expect(texts[0].replace(/(?<=--- output ---\n)\uFFFD+/, '')).not.toMatch(/\uFFFD|unicode-replacement/)
    // There is no room for the annotation.
    expect(texts[2]).toMatch(/y\n\[exit code: 1\]$/)
    expect(noticesOf(results[2])).toEqual([expect.stringContaining('(exit 1 = ')])
  })
})
