import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createScanner } from '../src/text/scanner.ts'
import { readSpill } from '../src/outcome/spill.ts'
import { quote } from '../src/text/text.ts'
import { scratch } from './support.ts'

const RULES = [
  { cues: ['fatal: '], pattern: /^fatal: / },
  { cues: ['No such file'], pattern: /No such file/ },
  { cues: [' fail\n'], pattern: /\d fail$/ },
  { cues: ['段错误'], pattern: /段错误/ },
]
const scan = text => createScanner(RULES.map(shape => ({ lines: [shape] })))(text, () => false)

test('the prefilter finds exactly the lines that the patterns alone would', () => {
  const piece = fc.constantFrom(
    'fatal: ',
    'fatal',
    'No such file',
    '1 fail',
    'ed',
    '段错误',
    '段',
    'Ŧatal: ',
    ' ',
    '\n',
    '\r\n',
    '\r',
    '😀',
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), pieces => {
      const text = pieces.join('')
      expect(scan(text).map(hit => hit.line)).toEqual(
        text.split(/[\r\n]/).filter(line => RULES.some(rule => rule.pattern.test(line))),
      )
    }),
    { seed: 2026, numRuns: 500 },
  )
})

test("a cue is found across the scanner's windows, and late in a giant line", () => {
  for (let padding = 32_750; padding < 32_775; padding++)
    expect(scan(`${'x'.repeat(padding)}No such file${'y'.repeat(5000)}`)).toHaveLength(1)
  expect(scan(`${'x'.repeat(5000)}fatal: no`)).toEqual([])
})

test("a task runner's prefix does not hide a line", () => {
  expect(
    scan('[lint:go] fatal: a\nweb:test: fatal: b\n#7 0.42 fatal: c\ndb-1  | fatal: d\nsrc/a.ts:3: fatal: e'),
  ).toHaveLength(4)
})

test('an excerpt is one bounded JSON string without control codes', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.nat(20), (text, max) => {
      const excerpt = JSON.parse(quote(`\x1B[31m${text}\u202E\x07`, max))
      expect(excerpt.length).toBeLessThanOrEqual(max)
      expect(excerpt.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/u)
    }),
    { seed: 2026, numRuns: 300 },
  )
})

test('a spill file comes in whole, numbered lines, and stops on abort', async () => {
  const path = join(scratch(), 'spill')
  const text = Array.from({ length: 50_000 }, (_, index) => `行 ${index + 1}\n`).join('')
  writeFileSync(path, text)
  const chunks = []
  for await (const chunk of readSpill(path, undefined)) chunks.push(chunk)
  expect(chunks.map(chunk => chunk.text).join('')).toBe(text)
  for (const chunk of chunks) expect(chunk.text.startsWith(`行 ${chunk.firstLine}\n`)).toBe(true)

  const controller = new AbortController()
  let read = 0
  for await (const _ of readSpill(path, controller.signal)) if (++read === 1) controller.abort()
  expect(read).toBeLessThan(3)
  expect(chunks.length).toBeGreaterThan(5)
})
