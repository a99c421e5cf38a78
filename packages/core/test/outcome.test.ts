import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseMarkers, renderProcess, splitStreams } from '../src/outcome/markers.ts'
import { createMemory } from '../src/outcome/memory.ts'
import { readOutcome } from '../src/outcome/read.ts'

const SEEDED = { seed: 2026, numRuns: 300 }
const line = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('[exit code: 7]', '[killed by signal: SIGKILL] no', '', '\r'),
)
const output = fc.array(line).map(lines => lines.join('\n'))

describe('markers', () => {
  test('the last marker gives the code, whatever the output imitates', () => {
    fc.assert(
      fc.property(output, output, fc.integer({ min: 1, max: 255 }), (stdout, stderr, code) => {
        const text = renderProcess(`${stdout}.`, `${stderr}.`, code)
        const { body, status } = parseMarkers(text)
        expect(status).toEqual({ kind: 'exited', code })
        expect(`${body}[exit code: ${code}]`).toBe(text)
        expect(splitStreams(body)).toMatchObject({ stdout: { text: `${stdout}.\n` }, stderr: { text: `${stderr}.\n` } })
      }),
      SEEDED,
    )
  })

  test('a marker that is not the whole last line is output', () => {
    fc.assert(
      fc.property(output, fc.constantFrom('[exit code: 1]\n', 'x[exit code: 1]', '[exit code: 1] x'), (before, end) => {
        expect(parseMarkers(`${before}\n${end}`).status).toEqual({ kind: 'exited', code: 0 })
      }),
      SEEDED,
    )
  })

  test.each([
    ['a\n[Command finished with exit code 0]', { kind: 'exited', code: 0 }],
    ['[Command finished with exit code 1]', { kind: 'exited', code: 1 }],
    ['a\n[Command timed out or OOM]', { kind: 'interrupted' }],
    ['Your command timed out after 3 seconds\n[exit code: 1]', { kind: 'interrupted' }],
    ['[timed out after 100ms]\n[exit code: 1]', { kind: 'interrupted' }],
    [
      '[shell exited: code 1]\nThe persistent bash shell was reset; the next call starts afresh.',
      { kind: 'interrupted' },
    ],
  ])('%j', (text, status) => expect(parseMarkers(text).status).toEqual(status))
})

describe('job state', () => {
  const start = (memory, jobId) =>
    readOutcome({ tool: 'bash', args: {}, isError: false, text: '', value: { kind: 'background', jobId } }, memory)
  const read = (memory, id, text, job = { status: 'running' }) =>
    readOutcome(
      {
        tool: 'job_output',
        args: {},
        isError: false,
        text,
        value: { text, job: { id, kind: 'bash', label: 'a', ...job } },
      },
      memory,
    )

  test('is bounded in size and in number, and what was dropped is known to be missing', () => {
    const memory = createMemory()
    for (let id = 0; id < 200; id++) start(memory, `job-${id}`)
    for (let id = 0; id < 199; id++) read(memory, `job-${id}`, 'some')
    for (let count = 0; count < 10; count++) read(memory, 'job-199', 'x'.repeat(60_000))
    expect([...memory.logs.values()].filter(log => log.stdout.text !== '')).toHaveLength(64)
    expect(memory.logs.get('job-199').stdout).toEqual({ text: 'x'.repeat(32 * 1024), partial: true })
    expect(read(memory, 'job-0', '').stdout.partial).toBe(true)
  })

  test('lets go of the output at the final read', () => {
    const memory = createMemory()
    start(memory, 'job')
    read(memory, 'job', 'output', { status: 'completed', detail: 'exit code: 0' })
    expect(memory.logs.get('job')).toMatchObject({ finished: true, stdout: { text: '' } })
  })
})
