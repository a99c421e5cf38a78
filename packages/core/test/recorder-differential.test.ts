// A recorded command behaves exactly as it does unrecorded.
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { NO_PIPE } from '../src/recorder/recording.ts'
import { bare, CARRIERS, needsShell, recorded, SHELLS } from './recorded.ts'
import { scratch } from './support.ts'

/** A row that is not recorded says why under `refused`: `always`, or by carrier. */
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
    function fresh({ env }) {
      rmSync(options.cwd, { recursive: true, force: true })
      mkdirSync(options.cwd)
      return { ...options, env: { ...options.env, ...env } }
    }
    for (const row of ROWS.filter(({ id }) => id.startsWith(group))) {
      let expected
      for (const carrier of CARRIERS) {
        const { result, refusal } = await recorded(row.command, { ...fresh(row), carrier })
        expect.soft(refusal, `${row.id} by ${carrier}`).toBe(row.refused?.[carrier] ?? row.refused?.always)
        if (refusal) continue
        expected ??= steady(await bare(row.command, fresh(row)))
        expect.soft(steady(result), `${row.id} by ${carrier}: ${row.command}`).toEqual(expected)
      }
    }
  })

  test.for([
    'ls | cat; echo ready; sleep 60',
    'echo ready; sleep 60 | cat',
    'ls | cat; echo ready; while :; do :; done',
    'ls | cat; echo ready; v=$(sleep 60); echo never',
    '. /dev/null; ls | cat; echo ready; while :; do :; done',
    '. /dev/null; mkfifo p$$; ls -d . | cat; echo ready; read v <p$$; echo never',
    `echo 'trap "echo tidied" EXIT' >rc; ls | cat; . ./rc; echo ready; sleep 60 | cat`,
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
    const { stdout } = await bare(command, options)
    for (const carrier of CARRIERS) {
      const { result, refusal } = await recorded(command, { ...options, carrier })
      expect(refusal).toBeUndefined()
      expect(result).toMatchObject({ exitCode: null, signal: 'SIGTERM', stdout })
    }
  })
})

test('on a release that ignores the request for a pipe, nothing is recorded and nothing shows', async () => {
  const command = 'ls nope | cat; env | sort; echo $_'
  const { result, refusal } = await recorded(command, { ignoresControl: true })
  expect([result, refusal]).toEqual([await bare(command), NO_PIPE])
})

test('the record holds no expanded argument', async () => {
  const { log } = await recorded('ls -d / | cat; : "$SECRET"; echo done', { env: { SECRET: 'hunter2' } })
  expect([log.text.includes('$SECRET'), log.text.includes('hunter2')]).toEqual([true, false])
})

test('a shell that has lost its log runs to its end', async () => {
  const command = 'ls -d / | cat; sh -c \'rm "$0"/.dsh-st*-"$1"-*\' "$LOGS" $PPID; ls -d / | cat; echo end'
  const folder = scratch()
  vi.stubEnv('TMPDIR', folder)
  onTestFinished(() => vi.unstubAllEnvs())
  const { result, log } = await recorded(command, { carrier: 'file', env: { LOGS: folder } })
  expect([result.stdout, result.stderr, log.isCut, readdirSync(folder)]).toEqual(['/\n/\nend\n', '', true, []])
})
