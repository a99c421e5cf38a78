// The recorder in the real ToolRuntime of 0.1.0, which has no control pipe: the hook, the self-check and the file.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { run, scratch } from '../packages/core/test/support.ts'
import { GO, WAIT } from './support/dsh.ts'
import { ANSWERED, HEALTHY_SEARCH, SILENT_FAILURE, TOLD } from './support/recorded.ts'
import { built, startRuntime } from './tools/runtime.ts'

const OFF = { recordStatuses: false }
const [loud, benign] = [await built('loud-failure'), await built('benign-exit')]

async function start(plugins = [loud, benign], config = {}) {
  const [folder, workdir] = [scratch(), scratch()]
  vi.stubEnv('TMPDIR', folder)
  const commands = new Map()
  const slashCommands = ctx => void ctx.provide('commands', { register: each => commands.set(each.name, each) })
  const runtime = await startRuntime([[slashCommands], ...plugins.map(plugin => [plugin, config])])
  onTestFinished(async () => {
    await runtime.ctx.fiber.dispose()
    vi.unstubAllEnvs()
  })
  return {
    ...runtime,
    workdir,
    sh: (command, args) => runtime.sh(command, { workdir, ...args }),
    logs: () => readdirSync(folder).filter(name => name.startsWith('.dsh-steps-')),
    slash: async () => (await commands.get('loud-failure').handler({})).text,
  }
}

const isHooked = ctx => Object.hasOwn(ctx.get('subprocess')[Symbol.for('cordis.original')], 'spawn')

/** Puts a `bash` on the PATH that runs `before` and then the real one. Returns the commands that it was given. */
function wrapBash(before = '') {
  const folder = scratch()
  const real = run('command -v bash').stdout.trim()
  const script = `#!/bin/sh\nprintf '%s\\n' "$2" >>${folder}/commands\n${before}\nexec ${real} "$@"\n`
  writeFileSync(join(folder, 'commands'), '')
  writeFileSync(join(folder, 'bash'), script, { mode: 0o755 })
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`)
  return () => readFileSync(join(folder, 'commands'), 'utf8').split('\n').slice(0, -1)
}

describe('the hook', () => {
  test('either plugin works alone, and with both there is one log', async () => {
    expect((await (await start([loud])).sh(SILENT_FAILURE)).notices).toEqual([TOLD])
    expect((await (await start([benign])).sh(HEALTHY_SEARCH)).text).toEqual(ANSWERED)
    const { sh, logs, workdir } = await start()
    writeFileSync(join(workdir, 'count.sh'), 'ls -A "$TMPDIR" | grep -c dsh-steps\n')
    expect((await sh('sh count.sh | cat')).text).toBe('1\n')
    expect((await sh(SILENT_FAILURE)).notices).toEqual([TOLD])
    expect((await sh(HEALTHY_SEARCH)).text).toEqual(ANSWERED)
    expect(logs()).toEqual([])
  })

  test('with recordStatuses false, nothing is hooked or run', async () => {
    const commands = wrapBash()
    const { ctx, sh, slash } = await start([loud, benign], OFF)
    expect((await sh(SILENT_FAILURE)).notices).toEqual([])
    expect(await slash()).toContain('because recordStatuses is false')
    expect([isHooked(ctx), commands()]).toEqual([false, [SILENT_FAILURE]])
  })

  test('it goes with the last plugin', async () => {
    const { ctx, sh } = await start([])
    const fibers = [await ctx.plugin(loud, {}), await ctx.plugin(benign, {})]
    await sh(SILENT_FAILURE)
    await fibers[0].dispose()
    expect((await sh(HEALTHY_SEARCH)).text).toEqual(ANSWERED)
    await fibers[1].dispose()
    expect(isHooked(ctx)).toBe(false)
  })

  test('the command sees the same environment', async () => {
    const command = 'env | grep -v "^TMPDIR=\\|PWD=" | sort'
    expect((await (await start()).sh(command)).text).toBe((await (await start([])).sh(command)).text)
  })

  test('parallel calls of one command each get their own statuses', async () => {
    const { sh, workdir } = await start()
    writeFileSync(join(workdir, 'here'), '')
    const command = 'sh -c "test -f here && exit 3; true" | tail'
    const seen = await Promise.all([workdir, scratch(), workdir].map(each => sh(command, { workdir: each })))
    expect(seen.map(({ notices }) => notices.length)).toEqual([1, 0, 1])
  })

  test('a hundred jobs that wait to be read all keep their statuses', async () => {
    const { ctx, sh, call } = await start([loud])
    const ids = []
    while (ids.length < 100) {
      const { jobId } = (await sh('sh -c "exit 3" | tail', { run_in_background: true })).result.value
      await ctx.get('jobs').wait(jobId, 60_000)
      ids.push(jobId)
    }
    for (const job_id of ids) expect((await call('job_output', { job_id })).notices, job_id).toEqual([TOLD])
    for (const job_id of ids) expect((await call('job_output', { job_id })).notices, job_id).toEqual([])
  })
})

describe('the self-check', () => {
  test('it runs once for both plugins, and not before a command needs it', async () => {
    const commands = wrapBash()
    const { sh, call, slash } = await start()
    await sh('cd . && ls -a')
    expect(commands()).toEqual(['cd . && ls -a'])
    await Promise.all([sh(SILENT_FAILURE), sh(SILENT_FAILURE)])
    expect(await slash()).not.toContain('no, because')
    // Once to find that there is no pipe, and once with the file.
    const check = expect.stringContaining('(exit 3)')
    expect(commands().slice(1)).toEqual([check, check, SILENT_FAILURE, SILENT_FAILURE])
    expect((await call('job_list', {})).text).not.toContain('exit 3')
  })

  test.each([
    ['skips the recorder', 'unset BASH_ENV DSH_STEPS DSH_STEPS_FILE', 'left no record'],
    ['leaves its variables set', 'unset BASH_ENV', 'printed something else'],
    ['complains of it', 'test -z "$BASH_ENV" || echo warning >&2', 'printed something on stderr'],
    ['dies of it', 'test -z "$BASH_ENV" || exit 2', 'exited 2, not 5'],
  ])('under a bash that %s, calls run unrecorded and the slash command says why', async (_, before, cause) => {
    wrapBash(before)
    const { sh, slash, logs } = await start()
    expect(await sh(`${SILENT_FAILURE}; printenv | grep -c DSH_STEPS; true`)).toMatchObject({
      text: '0\n',
      notices: [],
    })
    expect((await slash()).split('\n').slice(0, 3).join()).toContain(`the self-check failed: its command ${cause}`)
    expect(logs()).toEqual([])
  })

  test('a call does not wait for a check that hangs, and later calls are recorded', async () => {
    const { sh, slash, workdir } = await start()
    wrapBash(`test -z "$BASH_ENV" || until test -f ${workdir}/go; do sleep 0.1; done`)
    expect(await sh(SILENT_FAILURE)).toMatchObject({ text: '(no output)', notices: [] })
    expect(await slash()).toContain('the self-check has not ended yet')
    await sh(GO)
    await expect.poll(async () => (await sh(SILENT_FAILURE)).notices, { timeout: 60_000 }).toEqual([TOLD])
  })

  test.each(['BASH_ENV', 'POSIXLY_CORRECT', 'SHELLOPTS'])('with %s set, nothing is recorded', async name => {
    const { sh, slash } = await start()
    vi.stubEnv(name, name === 'SHELLOPTS' ? 'braceexpand' : '/dev/null')
    expect((await sh(SILENT_FAILURE)).notices).toEqual([])
    expect(await slash()).toContain(`because ${name} is set`)
  })
})

describe('the file', () => {
  test('it is not made inside the workspace, and a missing temporary folder does no harm', async () => {
    const { sh, workdir } = await start()
    await sh(SILENT_FAILURE)
    vi.stubEnv('TMPDIR', workdir)
    expect(await sh(`ls -A | cat; ${SILENT_FAILURE}`)).toMatchObject({ text: '(no output)', notices: [TOLD] })
    vi.stubEnv('TMPDIR', '/missing')
    expect(await sh('env | grep -c DSH_STEPS; true')).toMatchObject({ text: '0\n', notices: [] })
  })

  test('none is left after a timeout, a kill or an unread job', async () => {
    const { sh, call, logs } = await start()
    expect((await sh('false; sleep 60 | cat', { timeoutMs: 200 })).notices).toEqual([])
    expect(logs()).toEqual([])
    await sh(SILENT_FAILURE, { run_in_background: true })
    await sh('sleep 60 | cat', { run_in_background: true })
    await call('job_kill', { job_id: 'bash-2' })
    await expect.poll(logs, { timeout: 60_000 }).toEqual([])
    expect((await call('job_output', { job_id: 'bash-1', wait: true })).notices).toEqual([TOLD])
  })

  test('a job keeps its statuses across a reload', async () => {
    const { ctx, sh, call, logs } = await start([])
    const fiber = await ctx.plugin(loud, {})
    await sh(`${WAIT}; ${SILENT_FAILURE}`, { run_in_background: true })
    await fiber.dispose()
    expect(logs()).toHaveLength(1)
    await sh(GO)
    await expect.poll(logs, { timeout: 60_000 }).toEqual([])
    await ctx.plugin(loud, {})
    expect((await call('job_output', { job_id: 'bash-1', wait: true })).notices).toEqual([TOLD])
  })

  test('that of a harness which was killed is removed by the next', async () => {
    const { sh, logs } = await start()
    await sh(`cp -v /dev/null "$TMPDIR/.dsh-steps-$$-${crypto.randomUUID()}"`)
    expect(logs()).toHaveLength(1)
    await sh(SILENT_FAILURE)
    await expect.poll(logs, { timeout: 60_000 }).toEqual([])
  })

  test.each([
    ['forges records', 'printf "D1 0 1 0\\000SECRET\\000SECRET" >>"$log"'],
    ['replaces it with a link', 'ln -sf "$PWD/secret" "$log"'],
    ['removes it', 'rm "$log"'],
    ['replaces it with a pipe', 'rm "$log" && mkfifo "$log"'],
    ['makes it huge', 'head -c 9000000 /dev/zero >>"$log"'],
  ])('a command that %s puts nothing of it before the model', async (_, tamper) => {
    const { sh, logs, workdir } = await start()
    writeFileSync(join(workdir, 'secret'), 'SECRET\n')
    const script = `for log in "$TMPDIR"/.dsh-steps-*; do test -f "$log" && ${tamper} && echo found; done\n`
    writeFileSync(join(workdir, 'tamper.sh'), script)
    const { text, notices } = await sh('sh tamper.sh; sh -c "exit 0" | tail')
    expect([text, notices, logs(), existsSync(join(workdir, 'secret'))]).toEqual(['found\n', [], [], true])
  })
})
