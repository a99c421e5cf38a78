// `recordStatuses` in the real ToolRuntime, and in the real dsh.
import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { scratch } from '../packages/core/test/support.ts'
import { announcement, bash, BOTH, createHome, GO, noticesOf, readJob, runCode, startJob, WAIT } from './support/dsh.ts'
import { CURRENT, RC8, RELEASES } from './support/releases.ts'
import { built, startRuntime } from './tools/runtime.ts'

const ON = { recordStatuses: true }
const SILENT_FAILURE = 'python3 -c "exit(3)" | tail'
const HEALTHY_SEARCH = 'python3 -c "print(1)" | grep zz'
const TOLD = expect.stringMatching(/^\[loud-failure\] .*exited 3\. \(hidden-exit-status\)$/)
const ANNOTATED = expect.stringContaining("(exit 1 = no matching lines — grep's answer")
const [loud, benign] = [await built('loud-failure'), await built('benign-exit')]

describe('in the ToolRuntime', () => {
  async function start(
    plugins = [
      [loud, ON],
      [benign, ON],
    ],
  ) {
    const [folder, workdir] = [scratch(), scratch()]
    vi.stubEnv('TMPDIR', folder)
    const runtime = await startRuntime(plugins)
    onTestFinished(async () => {
      await runtime.ctx.fiber.dispose()
      vi.unstubAllEnvs()
    })
    const logs = () => readdirSync(folder).filter(name => name.startsWith('.dsh-steps-'))
    return { ...runtime, sh: (command, args) => runtime.sh(command, { workdir, ...args }), logs, workdir }
  }
  const isHooked = ctx => Object.hasOwn(ctx.get('shell')[Symbol.for('cordis.original')], 'resolve')

  test('either plugin works alone, and with both there is one log', async () => {
    expect((await (await start([[loud, ON]])).sh(SILENT_FAILURE)).notices).toEqual([TOLD])
    expect((await (await start([[benign, ON]])).sh(HEALTHY_SEARCH)).text).toEqual(ANNOTATED)
    const { sh, logs } = await start()
    const count =
      'python3 -c \'import glob, tempfile; print(len(glob.glob(tempfile.gettempdir() + "/.dsh-steps-*")))\' | cat'
    expect([(await sh(count)).text, (await sh(SILENT_FAILURE)).notices, (await sh(HEALTHY_SEARCH)).text]).toEqual([
      '1\n',
      [TOLD],
      ANNOTATED,
    ])
    expect(logs()).toEqual([])
  })

  test('when it is off, nothing is hooked, and switching it off removes the hook', async () => {
    const { ctx, sh } = await start([[loud], [benign]])
    expect([(await sh(SILENT_FAILURE)).notices, isHooked(ctx)]).toEqual([[], false])
    const other = await start([])
    const fiber = await other.ctx.plugin(loud, ON)
    await other.sh(SILENT_FAILURE)
    expect(isHooked(other.ctx)).toBe(true)
    await fiber.dispose()
    expect(isHooked(other.ctx)).toBe(false)
  })

  test('the command sees the same environment', async () => {
    const command = 'env | grep -v "^TMPDIR=\\|PWD=" | sort'
    expect((await (await start()).sh(command)).text).toBe((await (await start([])).sh(command)).text)
  })

  test.each(['BASH_ENV', 'POSIXLY_CORRECT', 'SHELLOPTS'])('with %s set, nothing is recorded', async name => {
    const { sh } = await start()
    vi.stubEnv(name, name === 'SHELLOPTS' ? 'braceexpand' : '/dev/null')
    expect((await sh(SILENT_FAILURE)).notices).toEqual([])
  })

  test('no log is made inside the workspace, and a missing temporary folder does no harm', async () => {
    const { sh, workdir } = await start()
    vi.stubEnv('TMPDIR', workdir)
    expect((await sh('ls -A | grep -c steps; true')).text).toBe('0\n')
    vi.stubEnv('TMPDIR', '/missing')
    expect(await sh('env | grep -c BASH_ENV; true')).toMatchObject({ text: '0\n', notices: [] })
  })

  test('parallel calls of one command each get their own statuses', async () => {
    const { sh, workdir } = await start()
    writeFileSync(join(workdir, 'here'), '')
    const seen = await Promise.all(
      [workdir, scratch(), workdir].map(each => sh('sh -c "test -f here && exit 3; true" | tail', { workdir: each })),
    )
    expect(seen.map(({ notices }) => notices.length)).toEqual([1, 0, 1])
  })

  test('no file is left after a timeout, a kill, an unread job or a reload', async () => {
    const { ctx, sh, call, logs } = await start([])
    const fiber = await ctx.plugin(loud, ON)
    expect((await sh('false; sleep 60 | cat', { timeoutMs: 200 })).notices).toEqual([])
    expect(logs()).toEqual([])
    await sh(SILENT_FAILURE, { run_in_background: true })
    await sh('sleep 60 | cat', { run_in_background: true })
    await call('job_kill', { job_id: 'bash-2' })
    await expect.poll(logs, { timeout: 60_000 }).toEqual([])
    expect((await call('job_output', { job_id: 'bash-1', wait: true })).notices).toEqual([TOLD])

    await sh(`${WAIT}; ${SILENT_FAILURE}`, { run_in_background: true })
    expect(logs()).toHaveLength(1)
    await fiber.dispose()
    await sh(GO)
    expect((await call('job_output', { job_id: 'bash-3', wait: true })).text).toBe(
      '(no new output)\n[status: completed, exit code: 0]',
    )
    expect(logs()).toEqual([])
  })

  test('the log of a harness that was killed is removed at the next start', async () => {
    const { ctx, sh, logs } = await start([])
    await sh(`touch "$TMPDIR/.dsh-steps-$$-${crypto.randomUUID()}"`)
    expect(logs()).toHaveLength(1)
    await ctx.plugin(loud, ON)
    await expect.poll(logs, { timeout: 60_000 }).toEqual([])
  })

  test.each([
    ['forges records', 'echo "D1 0 0 :SECRET ; SECRET" >>"$log"'],
    ['replaces it with a link', 'ln -sf "$PWD/secret" "$log"'],
    ['removes it', 'rm "$log"'],
    ['replaces it with a pipe', 'rm "$log" && mkfifo "$log"'],
    ['makes it huge', 'head -c 9000000 /dev/zero >>"$log"'],
  ])('a command that %s puts nothing of it before the model', async (_, tamper) => {
    const { sh, logs, workdir } = await start()
    writeFileSync(join(workdir, 'secret'), 'SECRET\n')
    writeFileSync(
      join(workdir, 'tamper.sh'),
      `for log in "$TMPDIR"/.dsh-steps-*; do test -f "$log" && ${tamper} && echo found; done\n`,
    )
    const { text, notices } = await sh('sh tamper.sh; sh -c "exit 0" | tail')
    expect([text, notices, logs(), existsSync(join(workdir, 'secret'))]).toEqual(['found\n', [], [], true])
  })
})

const rows = ['loud-failure', 'dsh-benign-exit'].map(id => ({ id, config: ON }))

describe.each(RELEASES)('on dsh $version', release => {
  test('in the foreground, in a batch, in a job and in Code Mode', async context => {
    const home = await createHome(context, BOTH, { release })
    await home.run(
      function* () {
        expect(noticesOf(yield SILENT_FAILURE)).toEqual([TOLD])
        const batch = yield [SILENT_FAILURE, HEALTHY_SEARCH]
        expect([batch.text, noticesOf(batch)]).toEqual([ANNOTATED, [TOLD]])
        const id = yield* startJob(`${WAIT}; ${SILENT_FAILURE}`)
        expect(noticesOf(yield [GO, readJob(id)])).toEqual([TOLD])
        expect((yield readJob(yield* startJob(HEALTHY_SEARCH))).text).toEqual(ANNOTATED)
      },
      { patch: rows, env: release.recording },
    )
    const code = `await tools.bash(${JSON.stringify(bash(SILENT_FAILURE).args)})`
    const { results } = await home.run([runCode(code)], {
      patch: rows,
      env: { ...release.recording, DSH_TOOLS_MODE: release.codeMode },
    })
    expect(results.map(noticesOf)).toEqual([[TOLD]])
  })

  test('a job that ends unread is told of once', async context => {
    const how = release === CURRENT ? { timeoutMs: 1000 } : { run_in_background: true }
    await (
      await createHome(context, BOTH, { release })
    ).run(
      function* () {
        const id = yield* startJob(`${WAIT}; ${SILENT_FAILURE}`, how)
        expect(noticesOf(yield* announcement(GO))).toEqual([TOLD])
        expect(noticesOf(yield readJob(id))).toEqual([])
      },
      { patch: rows, env: release.recording },
    )
  })
})

test.for([
  ['under bubblewrap', CURRENT, {}],
  ['in a read-only sandbox', RC8, { DSH_PERMISSION_MODE: 'read-only' }],
])('%s it stands down from the first call', async ([, release, env], context) => {
  const home = await createHome(context, BOTH, { release })
  const { texts, results } = await home.run(
    ['cat /proc/self/env*n | grep -c DSH_STEPS; cat /proc/$$/env*n | grep -c DSH_STEPS; true', SILENT_FAILURE],
    { patch: rows, env },
  )
  expect([texts[0], results.flatMap(noticesOf)]).toEqual(['0\n0\n', []])
})
