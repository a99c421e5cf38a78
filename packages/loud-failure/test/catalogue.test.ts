import { analyse as findSuperLinear } from 'scslre'
import { describe, expect, test } from 'vitest'
import { FAILURE_CATALOGUE as CATALOGUE } from '../../core/src/catalogue/index.ts'
import { asRun, examplesOf, FAMILIES, outcomeOf } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const files = Object.values(FAMILIES)
const examples = examplesOf('failures')
const { judge } = configure({})
const verdictOn = run => judge(outcomeOf(run), {})
const rewritten = (run, change) => ({ ...run, stdout: change(run.stdout ?? ''), stderr: change(run.stderr ?? '') })

const FORMS = {
  'CRLF': text => text.replaceAll('\n', '\r\n'),
  'colour': text => text.replace(/^(.{1,5})(.*)$/gmu, '\x1B[1;31m$1\x1B[0m$2\x1B[K'),
  'a progress bar': text => text && `  1%\r 50%\r${text}`,
  'a byte-order mark': text => text && `\uFEFF${text}`,
  'no final line break': text => text.trimEnd(),
}

test("every file's rules are in the catalogue, under distinct ids, each with examples", () => {
  const ids = CATALOGUE.rules.map(rule => rule.id).sort()
  expect(
    files
      .flatMap(file => file.failures ?? [])
      .map(rule => rule.id)
      .sort(),
  ).toEqual(ids)
  expect(Object.keys(examples).sort()).toEqual(ids)
})

test('the public ids keep their actions', () => {
  expect(Object.fromEntries(CATALOGUE.rules.map(rule => [rule.id, rule.action]))).toMatchObject({
    'pandoc-missing-character': 'error',
    'python-traceback-with-success': 'error',
    'shell-command-not-found': 'error',
    'windows-command-not-recognized': 'error',
    'fatal-signal-with-success': 'error',
    'numpy-runtime-warning': 'context',
    'powershell-native-command-error': 'context',
    'latex-undefined-references': 'context',
    'latex-rerun-needed': 'context',
    'pandoc-could-not-fetch-resource': 'context',
    'no-such-file-with-success': 'context',
    'permission-denied-with-success': 'context',
    'unicode-replacement-character': 'context',
  })
})

describe.each(CATALOGUE.rules)('$id', rule => {
  const hits = examples[rule.id].hits.map(asRun)
  const misses = examples[rule.id].misses.map(asRun)

  test.each(hits)('catches $command', hit => {
    const verdict = verdictOn(hit)
    expect(verdict.rules, verdict.reason).toEqual([rule.id])
    expect(verdict.kind, verdict.reason).toBe(rule.action === 'error' ? 'block' : 'notice')
    expect(verdict.notice.text.length).toBeLessThan(500)
    for (const [form, change] of Object.entries(FORMS))
      expect(verdictOn(rewritten(hit, change)).rules, form).toEqual(verdict.rules)
  })

  test.each(hits)('says nothing when a stored copy of $command is displayed', hit => {
    expect(
      verdictOn({ command: 'tail -n 50 ci.log', stdout: `earlier\n${hit.stdout ?? ''}${hit.stderr ?? ''}` }),
    ).toMatchObject({ kind: 'silent' })
  })

  test.each(misses)('says nothing when $why', miss => expect(verdictOn(miss)).toMatchObject({ kind: 'silent' }))
})

test('every built-in pattern is linear', () => {
  const patternsIn = value =>
    value instanceof RegExp ? [value] : typeof value === 'object' ? Object.values(value).flatMap(patternsIn) : []
  const patterns = patternsIn([CATALOGUE.rules, CATALOGUE.successes])
  expect(findSuperLinear(/^\s*Traceback/m).reports).not.toEqual([])
  expect(patterns.filter(pattern => findSuperLinear(pattern).reports.length > 0)).toEqual([])
})
