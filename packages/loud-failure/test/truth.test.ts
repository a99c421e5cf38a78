// Nothing that we say is untrue: seeded random commands, really run in both shells.
// Every program notes what it did, and has a code and a line that no other has.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { recordedPwshOutcome } from '../../core/test/recorded-pwsh.ts'
import { recordedOutcome } from '../../core/test/recorded.ts'
import { needs, scratch } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'

const SEED = Number(process.env.ORACLE_SEED ?? 2026)
const NAMES = ['ant1', 'bee2', 'cod3', 'doe4']
const codeOf = name => 10 + NAMES.indexOf(name)
const lineOf = name => `KeyError: line${NAMES.indexOf(name)}`

/** `NAME HOW`: with `f` in HOW it fails, with `o` or `e` it prints its line, and with `s` it is slow. */
function workshop() {
  const cwd = scratch()
  for (const name of NAMES) {
    const script = `#!/bin/sh
case $1 in *s*) sleep 5;; esac
case $1 in *o*) echo "${lineOf(name)}";; *e*) echo "${lineOf(name)}" >&2;; esac
case $1 in *f*) echo ${name} ${codeOf(name)} >>ran; exit ${codeOf(name)};; esac
echo ${name} 0 >>ran\n`
    writeFileSync(join(cwd, name), script, { mode: 0o755 })
  }
  writeFileSync(join(cwd, 'old.log'), 'KeyError: line9\n')
  return { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } }
}

const step = fc.constantFrom('@ f', '@ fo', '@ fe', '@ f', '@ o', '@ e', '@ k')
const placed = forms =>
  fc
    .tuple(fc.constantFrom(...forms), fc.infiniteStream(step))
    .map(([form, steps]) => form.replaceAll('%', () => steps.next().value))
const commands = forms =>
  fc
    .array(placed(forms), { minLength: 2, maxLength: 3 })
    .map(parts => `${parts.join('; ')}; echo end`)
    .filter(text => text.split('@').length - 1 <= NAMES.length)
    .map(text => NAMES.reduce((named, name) => named.replace('@', name), text))

const IN_BOTH = ['%', '% 2>&1', '% && %', '% || %', 'sh -c "%; %"', 'echo a | xargs -I{} sh -c "%"', '% >no/file']
const BASH = [
  ...IN_BOTH,
  'cat old.log',
  '% 2>&1 | tail',
  '% 2>/dev/null | tail',
  '(%; %)',
  '(exit 3; %)',
  '(! %) | cat',
  '{ %; %; } | tail',
  'v=$(%)',
  'echo a | xargs -I{} %',
  'timeout 0.05 sh -c "@ s; %"',
  'for i in 1; do %; done >no/file',
  'while read -r u; do %; done <missing',
  'if %; then %; fi',
]
const PWSH = [...IN_BOTH, 'Get-Content old.log', '% 2>&1 | Select-Object -Last 3', '% 2>$null', '$v = %']

/** What is untrue in one of our sentences. */
function faultsIn(sentence, ran, command) {
  const faults = []
  for (const [, quoted, bare, code] of sentence.matchAll(/(?:"((?:[^"\\]|\\.)*)"|(\w+)) exited (\d+)/g)) {
    const alone = /^([a-z]{3}\d)(?: \w+)?(?: 2>\S+)?$/.exec(quoted ?? bare)?.[1]
    if (alone && !ran.includes(`${alone} ${code}`)) faults.push(`${alone} did not exit ${code}`)
    const owner = NAMES.find(name => codeOf(name) === Number(code))
    const isClipped = quoted?.endsWith('…')
    if (owner && !isClipped && !(quoted ?? bare).includes(owner)) faults.push(`${code} is ${owner}'s`)
  }
  const [before, after] = sentence.split(/KeyError|A path does not|No such file|OpenError/)
  const isGiven = after !== undefined && !/In the (?:output|call)|^\S+ In "/.test(before)
  const named = NAMES.filter(name => before.includes(name))
  const isWholeGroup = named.length > 1 || /sh -c/.test(before)
  // The shell's complaint of a redirection belongs to the step that has it.
  const hasRedirection = new RegExp(`${named[0]} \\w+ >no/file`).test(command)
  const isItsOwn = sentence.includes(lineOf(named[0])) || (hasRedirection && !sentence.includes('KeyError'))
  if (isGiven && named.length > 0 && !isWholeGroup && !isItsOwn) faults.push(`the line is not ${named[0]}'s`)
  return faults
}

test.for([
  { shell: 'bash', forms: BASH, record: recordedOutcome, runs: 200 },
  { shell: 'pwsh', forms: PWSH, record: recordedPwshOutcome, runs: 8 },
])('in $shell, each code and each line is given to its own step', async ({ shell, forms, record, runs }, context) => {
  needs(context, shell)
  const options = workshop()
  const { judge } = configure({})
  const numRuns = Number(process.env.ORACLE_RUNS ?? runs)
  let spoken = 0
  for (const command of fc.sample(commands(forms), { seed: SEED, numRuns })) {
    writeFileSync(join(options.cwd, 'ran'), '')
    const verdict = await judge(await record(command, options), {})
    if (verdict.kind === 'silent') continue
    spoken++
    const ran = readFileSync(join(options.cwd, 'ran'), 'utf8').split('\n')
    const sentences = `${verdict.header ?? ''}\n${verdict.notice.text}`.split('\n')
    const faults = sentences.flatMap(sentence => faultsIn(sentence, ran, command).map(fault => `${fault}: ${sentence}`))
    expect.soft(faults, command).toEqual([])
  }
  expect(spoken).toBeGreaterThan(numRuns / 2)
})
