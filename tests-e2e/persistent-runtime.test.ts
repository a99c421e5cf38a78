// The persistent shell in this process: what is said, what the terminal keeps, and what happens across a reload.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { scratch, unavailable } from '../packages/core/test/support.ts'
import { ANSWERED, SILENT_FAILURE, TOLD } from './support/recorded.ts'
import { RC8 } from './support/releases.ts'
import { built, startPersistent } from './tools/runtime.ts'

const loudFailure = await built('loud-failure')
const benignExit = await built('benign-exit')

async function start(context, plugins = [[loudFailure], [benignExit]]) {
  if (RC8.missing) unavailable(context, RC8.missing)
  const cwd = scratch()
  vi.stubEnv('HISTFILE', '/dev/null')
  const commands = []
  const slashCommands = ctx => void ctx.provide('commands', { register: each => commands.push(each) })
  const runtime = await startPersistent([[slashCommands], ...plugins], cwd)
  onTestFinished(() => runtime.ctx.fiber.dispose())
  const agent = runtime.ctx.get('agents').get()
  const slash = async () => (await commands.at(-1).handler({ agent })).text
  return { ...runtime, cwd, agent, slash }
}

test('with both plugins a call is recorded once, and no record reaches the scrollback', async context => {
  const { sh, ctx, agent, slash } = await start(context)
  expect((await sh(SILENT_FAILURE)).notices).toEqual([TOLD])
  expect((await sh('perl -e "print 1" | grep zz')).text).toEqual(ANSWERED)
  expect(await slash()).toContain('Statuses are being recorded.')
  const terminals = ctx.get('terminals')
  const { text } = terminals.read(agent, terminals.list(agent)[0].sessionId, { offset: 0, count: 1000 })
  // Until the harness has turned it off, the terminal echoes what is typed.
  const afterSetUp = text.slice(text.indexOf('__DSH_PERSISTENT_BASH_START'))
  expect(afterSetUp.replace(/__DSH_PERSISTENT\S+|dsh> |\s/g, '')).toBe('')
})

test('recording goes on across a reload, and nothing is added while no plugin is loaded', async context => {
  const { sh, ctx } = await start(context, [])
  const first = await ctx.plugin(loudFailure, {})
  expect((await sh(SILENT_FAILURE)).notices).toEqual([TOLD])
  await first.dispose()
  const second = await ctx.plugin(loudFailure, {})
  expect((await sh(SILENT_FAILURE)).notices).toEqual([TOLD])
  await second.dispose()
  expect((await sh('true | true; trap -p DEBUG; echo "[${PIPESTATUS[*]}]"')).text).toBe('[]')
})

test.for([
  ['sleep 60 &', 'has a job', 'kill %1; wait'],
  ["trap 'echo bye' EXIT", 'has a trap', 'trap - EXIT'],
  ['set -o posix', 'has the option posix', 'set +o posix'],
])(
  'after %j nothing is recorded, the slash command says why, and later it is again',
  async ([change, why, undo], context) => {
    const { sh, slash } = await start(context)
    await sh(change)
    expect((await sh(SILENT_FAILURE)).notices).toEqual([])
    expect(await slash()).toContain(`Statuses are not being recorded, because the persistent shell ${why}.`)
    await sh(undo)
    expect((await sh(SILENT_FAILURE)).notices).toEqual([TOLD])
  },
)

test('a shell that was open before the plugin loaded is left alone', async context => {
  const { sh, ctx, slash } = await start(context, [])
  await sh('true')
  await ctx.plugin(loudFailure, {})
  expect((await sh(SILENT_FAILURE)).notices).toEqual([])
  expect(await slash()).toContain('was open before the plugin loaded')
})

test("a closed pipe is told by the writer's complaint, although the streams are merged", async context => {
  const { sh } = await start(context)
  const rows = `perl -e '$SIG{PIPE} = "IGNORE"; $| = 1; print "row\\n" or die "$!" while 1' | head -2`
  expect(await sh(rows)).toMatchObject({ text: expect.stringContaining('Broken pipe'), notices: [] })
})

test('recordStatuses: false adds nothing', async context => {
  const { sh } = await start(context, [[loudFailure, { recordStatuses: false }]])
  expect((await sh(SILENT_FAILURE)).notices).toEqual([])
})

test('a function of an earlier call is a program that we do not know, even one that a file defined', async context => {
  const { sh, cwd } = await start(context)
  writeFileSync(join(cwd, 'rc'), 'grep() { return 1; }; ls() { return 2; }')
  await sh('. ./rc')
  expect((await sh('grep zz /dev/null')).text).toBe('[exit code: 1]')
  expect((await sh('ls 2>/dev/null | cat')).notices).toEqual([expect.stringContaining('exited 2')])
  await sh('unset -f grep')
  expect((await sh('grep zz /dev/null')).text).toEqual(ANSWERED)
})

test("the record tells the harness's marker from a printed one", async context => {
  const { sh, cwd } = await start(context)
  writeFileSync(join(cwd, 'old.log'), '[exit code: 1]')
  expect((await sh('grep exit old.log')).text).toBe('[exit code: 1]')
  expect((await sh('grep "exit 2" old.log')).text).toEqual(ANSWERED)
  expect((await sh(`${SILENT_FAILURE}; cat old.log`)).notices).toEqual([TOLD])
})
