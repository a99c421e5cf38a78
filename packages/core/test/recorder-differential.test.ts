// A recorded command behaves exactly as it does unrecorded.
import { mkdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bare, needsShell, recorded, SHELLS } from './recorded.ts'
import { scratch } from './support.ts'

const ROWS = readFileSync(new URL('recorder-commands.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map(line => JSON.parse(line))
const GROUPS = [...new Set(ROWS.map(({ id }) => id.replace(/-\d+$/, '')))]

/** Process ids differ between any two runs, and so does the order in which a pipeline's stages complain. */
const steady = result => ({
  ...result,
  stderr: result.stderr
    .replace(/ +\d+ (?=[A-Z])/g, ' PID ')
    .split('\n')
    .sort(),
})

describe.each(SHELLS)('on $name', ({ bash }) => {
  test.for(GROUPS)('%s', async (group, context) => {
    needsShell(context, bash)
    const root = scratch()
    const options = { bash, cwd: join(root, 'work'), env: { HOME: root, TMPDIR: join(root, 'tmp') } }
    mkdirSync(options.env.TMPDIR)
    function fresh() {
      rmSync(options.cwd, { recursive: true, force: true })
      mkdirSync(options.cwd)
      return options
    }
    let armed = 0
    for (const { id, command } of ROWS.filter(row => row.id.startsWith(group))) {
      const { result, refusal } = await recorded(command, fresh())
      if (refusal) continue
      armed++
      expect.soft(steady(result), `${id}: ${command}`).toEqual(steady(await bare(command, fresh())))
    }
    expect(armed).toBeGreaterThan(0)
  })

  test.for([
    'ls | cat; echo ready; sleep 60',
    'echo ready; sleep 60 | cat',
    'ls | cat; echo ready; while :; do :; done',
    'ls | cat; echo ready; v=$(sleep 60); echo never',
    'mkfifo p$$; ls -d . | cat; echo ready; read v <p$$; echo never',
  ])('a kill ends %j in the same way', async (command, context) => {
    needsShell(context, bash)
    // The signal is sent again until it has ended the group, because a child may be between fork and exec.
    function onSpawn(child) {
      let timer
      child.stdout.on('data', data => {
        if (String(data).includes('ready')) timer ??= setInterval(() => process.kill(-child.pid, 'SIGTERM'), 50)
      })
      child.on('exit', () => clearInterval(timer))
    }
    const options = { bash, cwd: scratch(), onSpawn }
    const { result, refusal } = await recorded(command, options)
    expect(refusal).toBeUndefined()
    expect(result).toMatchObject({ exitCode: null, signal: 'SIGTERM', stdout: (await bare(command, options)).stdout })
  })
})
