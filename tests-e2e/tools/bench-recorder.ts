// Times whole bash calls through the ToolRuntime, without and with `recordStatuses`.
import { built, startRuntime } from './runtime.ts'
import type { Runtime } from './runtime.ts'

const CASES: Record<string, string> = {
  'not recorded: one step': 'ls',
  'not recorded: nothing is hidden': 'cd . && ls',
  'recorded: a pipeline': 'ls | tail -1',
  'recorded: five steps': 'ls | tail -1; ls -d . | cat; echo done',
  'recorded: a loop just under the limit': 'for i in {1..190}; do :; done; ls | tail -1',
  'recorded: a loop of 100,000 passes': 'for i in {1..100000}; do :; done; ls | tail -1',
}

async function start(config: object): Promise<Runtime> {
  return startRuntime([
    [await built('loud-failure'), config],
    [await built('benign-exit'), config],
  ])
}

const median = (times: number[]): number => times.sort((a, b) => a - b)[times.length >> 1]!

const runtimes = [await startRuntime([]), await start({}), await start({ recordStatuses: true })]
const rows: Record<string, object> = {}
for (const [name, command] of Object.entries(CASES)) {
  const times: number[][] = [[], [], []]
  // They take turns, so that a change in the machine's load reaches all.
  for (let run = 0; run < (command.includes('100000') ? 21 : 201); run++) {
    for (const [index, { sh }] of runtimes.entries()) {
      const before = performance.now()
      await sh(command)
      times[index]!.push(performance.now() - before)
    }
  }
  const [bare, off, on] = times.map(median) as [number, number, number]
  rows[name] = {
    'bare call, ms': Number(bare.toPrecision(3)),
    'off, times that': Number((off / bare).toFixed(2)),
    'on, times that': Number((on / bare).toFixed(2)),
  }
}
console.log('Both plugins, with recordStatuses off and on. Medians.')
console.table(rows)
for (const { ctx } of runtimes) await ctx.fiber.dispose()
