// Each status goes to the right step. Every step is `st ID CODE`, which logs its id and exits with the code.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { statusOf } from '../src/steps/ending.ts'
import { decode } from '../src/recorder/bash/decode.ts'
import { bash as backend } from '../src/recorder/bash/index.ts'
import { bare, CARRIERS, needsShell, recorded, SHELLS } from './recorded.ts'
import { outcomeOf, scratch } from './support.ts'

const step = fc.constantFrom('st ID 0', 'st ID FAIL')
const simple = fc.oneof(
  { weight: 4, arbitrary: step },
  fc
    .tuple(step, fc.constantFrom('v=$(@)', '@ 2>&1', 'A=1 @', 'echo "$(@)"'))
    .map(([each, form]) => form.replace('@', each)),
)
const FORMS = [
  '( @ )',
  '{ @; }',
  '{ @; } >f',
  '{ @; } >no/f',
  'if @; then @; fi',
  'if @; then @; else @; fi',
  'for i in a b; do @; done',
  'for i in $none; do @; done',
  'for i in a b; do @ || break; done',
  'for i in a b; do @ && continue; @; done',
  'for ((j=0; j<2; j++)); do @; done',
  'while @; do @; break; done',
  'case a in a) @;; b) @;; esac',
  'case c in a) @;; esac',
  '[[ a = a ]]',
  '[[ a = b ]]',
  '((0))',
  'exit 0',
  'f',
  ': $((1/0))',
  'g() { @; }',
  '. ./rc',
]
const NESTED_FORMS = [
  ...FORMS.filter(form => form !== '. ./rc'),
  '( @ )',
  '( cd . && @ )',
  '( @ ) >no/f',
  'v=$( @ )',
  'export V=$( @ ) W=$( @ )',
  'echo "$( @ )" "${none:-$( @ )}"',
  'st ID 0 "$( @ )" <<<"$( @ )"',
  '{ @; } 2>&1 | cat',
  '{ @; } | { @; }',
  'for i in a b; do @; done | cat',
  'for i in $( @; echo a b ); do @; done',
  'echo a | while read -r i; do @; done',
  'while read -r i; do @; done < <( @; echo a )',
  '{ FN() { @; }; FN; }',
  '{ FN() { @; return; @; }; FN | cat; v=$(FN); }',
  '{ FN() { "$@"; }; FN st ID FAIL; }',
]
const joined = (items, operators) =>
  fc
    .tuple(items, fc.array(fc.tuple(fc.constantFrom(...operators), items), { maxLength: 2, size: 'xsmall' }))
    .map(parts => parts.flat(2).join(''))

let functions = 0

function list(depth, forms) {
  const compound = () =>
    fc
      .tuple(fc.constantFrom(...forms), fc.infiniteStream(list(depth - 1, forms)))
      .map(([form, lists]) => form.replaceAll('FN', `fn${++functions}`).replace(/(?<!\$)@/g, () => lists.next().value))
  const command = depth === 0 ? simple : fc.oneof({ weight: 3, arbitrary: simple }, compound())
  const sometimes = (usual, rare) => fc.oneof({ weight: 2, arbitrary: usual }, rare)
  const pipeline = fc
    .tuple(fc.constantFrom('', '', '', '', '', '', '! '), sometimes(command, joined(command, [' | '])))
    .map(parts => parts.join(''))
  const chain = sometimes(pipeline, joined(pipeline, [' && ', ' || ']))
  return joined(chain, ['; ', '\n'])
}

/** A failing step's code is its id, so a code that goes to another step shows. */
function numbered(source) {
  let id = 1
  return source.replace(/ID (0|FAIL)/g, (_, how) => `${++id} ${how === '0' ? 0 : id}`)
}

function workshop() {
  const cwd = scratch()
  writeFileSync(join(cwd, 'st'), '#!/bin/sh\necho $1 >>ran\nexit $2\n', { mode: 0o755 })
  writeFileSync(join(cwd, 'rc'), 'trap ": title" DEBUG\n')
  writeFileSync(join(cwd, 'later'), 'hush() { trap : DEBUG; }\n')
  writeFileSync(join(cwd, 'plain'), 'A=1\n')
  return { cwd, env: { PATH: `${cwd}:${process.env.PATH}` } }
}

describe.each(SHELLS)('on $name', ({ bash }) => {
  test.for(CARRIERS)("the self-check's command turns out as it must, by %s", async (carrier, context) => {
    needsShell(context, bash)
    const { command, stdout, exitCode, codes } = backend.selfCheck
    const { result, flow, statuses } = await recorded(command, { bash, carrier })
    expect(result).toMatchObject({ stdout: `${stdout}\n`, stderr: '', exitCode })
    expect(Object.fromEntries(flow.steps.map(each => [each.text, statuses(each).codes?.[0]]))).toMatchObject(codes)
  })

  test.for(['', '0123456789', ':'])('statuses stay apart under IFS=%s', async (separators, context) => {
    needsShell(context, bash)
    const run = await recorded(`IFS=${separators}; st a 1 | st b 0; st c 20 | st d 3`, { ...workshop(), bash })
    expect(summaryOf(run)).toBe('1 0 20 3')
  })

  test.for([
    ['flat', 'pipe', FORMS],
    ['flat', 'file', FORMS],
    ['nested', 'pipe', NESTED_FORMS],
    ['nested', 'file', NESTED_FORMS],
  ])('no status of a random %s command is wrong, by %s', async ([kind, carrier, forms], context) => {
    needsShell(context, bash)
    const options = { ...workshop(), bash, carrier, force: true }
    const sources = fc.sample(fc.tuple(fc.constantFrom('', '', 'set -e; ', 'set -o pipefail; '), list(2, forms)), {
      seed: Number(process.env.ORACLE_SEED ?? 2026) + CARRIERS.indexOf(carrier),
      numRuns: Number(process.env.ORACLE_RUNS ?? 100),
    })
    const seen = { exited: 0, shared: 0, skipped: 0, unknown: 0 }
    let nested = 0
    for (const [start, body] of sources.filter(([, each]) => each.length < 700 && each.split('j=0').length < 3)) {
      const command = numbered(`${start}f() { return 99; }; ${body}`)
      writeFileSync(join(options.cwd, 'ran'), '')
      const { flow, result, statuses, log } = await recorded(command, options)
      const ran = readFileSync(join(options.cwd, 'ran'), 'utf8').split('\n')
      const steps = statuses ? flow.steps.filter(({ invocation }) => invocation.name === 'st') : []
      for (const each of steps) {
        const [id, code] = each.invocation.operands
        const status = statuses(each)
        const times = ran.filter(other => other === id).length
        // A function's step is one step for each call.
        const copies = steps.filter(other => other.invocation.operands[0] === id).map(statuses)
        const where = JSON.stringify({ step: each.text, command, log })
        seen[status.kind]++
        if (copies.every(copy => copy.kind === 'skipped')) expect(times, where).toBe(0)
        // A redirection that fails is the step's own failure, though its program never starts.
        if (status.kind !== 'exited' || (command.includes('no/f') && status.codes[0] === 1)) continue
        expect([...new Set(status.codes)], where).toEqual([Number(code)])
        expect(times, where).toBeGreaterThanOrEqual(status.codes.length)
      }
      if (kind === 'flat' || !log?.text.startsWith('P')) continue
      nested++
      const ending = ({ exitCode, signal, stdout }) => ({ exitCode, signal, stdout })
      expect(ending(result), command).toEqual(ending(await bare(command, options)))
    }
    expect(Math.min(seen.exited / 20, seen.skipped, kind === 'flat' ? 2 : nested / 10)).toBeGreaterThan(1)
  })
})

/** Each `st` step's status: its codes, `~codes` if shared, `-` if skipped and `?` if unknown. */
function summaryOf({ flow, statuses, refusal }) {
  if (!statuses) return refusal
  const shown = ({ kind, codes }) => ({ exited: `${codes}`, shared: `~${codes}`, skipped: '-', unknown: '?' })[kind]
  return flow.steps
    .filter(each => each.invocation.name === 'st')
    .map(each => shown(statuses(each)))
    .join(' ')
}

test.each([
  ['st a 3 | st b 0; st c 4 | st d 0', '3 0 4 0'],
  ['st a 0; st b 5', '0 5'],
  ['st a 1 && st b 0; echo', '1 -'],
  ['for c in 0 2 0; do st a $c; done', '0,2,0'],
  ['v=$(st a 6); echo', '6'],
  ['echo "$(st a 6)" | cat', '?'],
  ['(st a 7) | cat', '7'],
  ['(st a 0 && st b 7) | cat', '0 7'],
  ['(st a 0 && st b 0) | cat', '0 0'],
  ['(st a 7; st b 0) | cat', '7 0'],
  ['(st a 0 && exit 0; st b 7) | cat', '0 -'],
  ['(st a 7 || st b 0) | cat', '7 0'],
  ['(! st a 0) | cat', '~1'],
  ['f() { st a 7; true; }; f | cat', '7'],
  ['bash -c "st a 7; st b 0" | cat', '? 0'],
  ['bash -c "st a 7" | cat', '7'],
  ['bash -c "st a 7 | cat"; echo', '?'],
  ['find . -name st -exec st a 7 \\; | cat', '?'],
  ['st a 7; (st b 0); echo', '7 0'],
  ['if st a 1; then st b 0; fi; ! st c 2; echo', '1 - 2'],
  ['st a 2 | cat; for i in {1..500}; do :; done; st b 0 | cat', '2 ?'],
  ['for i in {1..500}; do [ $i = 1 ] && st a 0; done; echo', '?'],
  // Inside subshells, stages, substitutions and functions
  ['for c in 0 3; do (cd . && st a $c 2>&1 | tail -2); done', '0,3'],
  ['(cd . && st a 3); (cd . && st b 0)', '3 0'],
  ['n=$(st a 1 | wc -l); echo "$(st b 2 | cat)"', '1 2'],
  ['cat <(st a 1 | cat) <(st b 2 | cat)', '1 2'],
  ['seq 2 | while read -r c; do st a $c; done', '1,2'],
  ['for c in $(st a 1; echo 2 3); do st b $c; done | cat', '1 2,3'],
  ['{ st a 1; st b 2; } | { st c 3; st d 4; }', '1 2 3 4'],
  ['run() { echo "$1"; shift; "$@"; echo; }; run one st a 1; run two st b 0', '1 0'],
  ['f() { st a $1 | cat; }; f 1; v=$(f 2); f 3 | cat', '1 2 3'],
  ['set -e; run() { "$@"; }; (st a 0 | cat); run st b 2; run st c 0; echo', '0 2 -'],
  // A function that calls itself is not followed, and the top level still is.
  ['f() { [ $1 = 0 ] || f 0; st a 0; }; f 1; st b 2 | cat', '0 2'],
  // The two stages fork at the same time.
  ['echo "$(st a 1 | cat)" | { st b 2 | cat; }', '? ?'],
  ['[[ a || $(st a 1 | cat) ]]; (st b 2 | cat)', '? ?'],
  ['echo $-; (st a 1 | cat)', '?'],
  ['st a 0', 'it hides no status'],
  ['st a 0 && st b 0', 'it hides no status'],
  ['echo a; echo b', 'it hides no status'],
  ['trap : EXIT; st a 0 | cat', 'it uses a builtin that could see the recorder'],
  ['echo $BASH_COMMAND; st a 0 | cat', "it looks at the shell's own state"],
  ['st a 0 & wait', 'it starts a background process'],
  // It could be either's, and b never ran.
  ['bash -ec "st a 2; st b 0" | cat', '~2 ~2'],
  ['st a 1 && st b 0 | cat && st c 0', '1 - -'],
  // A stage that cannot be expanded ends its own process, and not the shell.
  ['st a 2 | : $((1/0))\nst b 3 | cat', '2 3'],
  ['echo ${none?} | st a 2; st b 3 | cat', '2 3'],
  ['set -u; st a 0 | grep $none; st b 3; echo', '0 3'],
  // A subshell hides the 1 that shows a dropped line.
  ['while st a 0; do : $((1/0)); done; st b 0\n(st c 0) | (st d 0)', '0 - 0 0'],
  // What follows a log that stops early is unknown, not skipped.
  ['st a 2 | cat; . ./rc && st b 3 | cat', '2 ?'],
  ['st a 2 | cat; . ./rc && st b 3', '2 ?'],
  ['st a 2 | cat; . ./later; hush && st b 3', '2 ?'],
  ['st a 2 | cat; exec true; st c 0 | cat', '2 ?'],
  ['f() { exit 0; }; st a 2 | cat; f; st b 0 | cat', '2 ?'],
  ['for i in {1..500}; do :; done; false && st a 0; echo', '?'],
  ['. ./plain; st a 1 && st b 0 | cat; st c 4', '1 - 4'],
])('%j gives %s', async (command, expected) => {
  for (const carrier of CARRIERS) expect(summaryOf(await recorded(command, { ...workshop(), carrier }))).toBe(expected)
})

test.each([
  ['ls -A "$TMPDIR" | st a 3 | cat', '3', 'it looks into the temporary folder'],
  ['ls /proc/$$/fd | st a 3 | cat', "it looks at the shell's descriptors", '3'],
])('%j can see only one of the carriers', async (command, ...expected) => {
  const runs = await Promise.all(CARRIERS.map(carrier => recorded(command, { ...workshop(), carrier })))
  expect(runs.map(summaryOf)).toEqual(expected)
})

test.each([
  ['st a 0 >no/f; echo', '?'],
  ['st a 0 <nope | cat', '?'],
  ['d=no; { st a 0 >"$d/f"; } 2>&1; echo', '?'],
  ['st a 1 >f; st b 0 >no/f; echo', '1 ?'],
])('in %j, a step whose redirection failed has no status', async (command, expected) => {
  const { flow, result, statuses } = await recorded(command, workshop())
  const outcome = { ...outcomeOf({ command, ...result }), statuses }
  expect(summaryOf({ flow, statuses: step => statusOf(step, outcome) })).toBe(expected)
})

test.each([
  ['make 2>&1', false],
  ['make &>log', false],
  ['cd src && grep x f', true],
  ['make | tail', true],
  ['make\nmake install', true],
])('whether %j is worth a parse', (command, expected) => {
  expect(backend.mayHideStatus(command)).toBe(expected)
})

test('a log that is cut anywhere gives no wrong status, and none that is skipped', async () => {
  const { flow, log } = await recorded('st a 3 | cat; st b 4 && st c 0; st d 5 | cat; st e 6', workshop())
  const truth = ['3', '4', '-', '5', '6']
  expect(summaryOf({ flow, statuses: decode(flow, log, 6) })).toBe(truth.join(' '))
  for (let length = 0; length < log.text.length; length++) {
    const statuses = decode(flow, { text: log.text.slice(0, length), isCut: false }, 6)
    const found = summaryOf({ flow, statuses, refusal: '?' }).split(' ')
    expect(found.map((status, index) => (status === '?' ? truth[index] : status))).toEqual(truth.slice(0, found.length))
  }
})

test('a log counts up to its first garbled record, and one of another command gives nothing', async () => {
  const { flow, log } = await recorded('st a 3 | cat; st b 0 | cat; st c 0 | cat', workshop())
  const summaryFor = text => summaryOf({ flow, statuses: decode(flow, { text, isCut: false }, 0), refusal: 'nothing' })
  expect(summaryFor(log.text)).toBe('3 0 0')
  expect(summaryFor(log.text.replace('D394', 'D3 94'))).toBe('3 ? ?')
  expect(summaryFor(log.text.replace('D394', 'D393'))).toBe('3 ? ?')
  // As an old bash may write them under `IFS=:`, and under `IFS=`.
  expect(summaryFor(log.text.replace('2 3 0', '2 3:0'))).toBe('3 0 0')
  expect(summaryFor(log.text.replace('2 3 0', '2 30'))).toBe('? ? ?')
  for (const other of ['', 'anything', log.text.replaceAll('\0cat', '\0dog')]) expect(summaryFor(other)).toBe('nothing')
})

test('a long script of steps that could each drop their line, and do not, keeps its statuses', async () => {
  expect(summaryOf(await recorded(`${'x=1\n'.repeat(350)}(st a 0)\nst b 3 | cat`, workshop()))).toBe('0 3')
})

describe('650 lines of tests that look alike', () => {
  const recordLines = line => recorded(`${line}\n`.repeat(650), { force: true })

  test('are told apart, up to the limit on records', async () => {
    const { flow, statuses } = await recordLines('[ a = b ] && [ c ] || [ d ]')
    const kinds = [...flow.steps.slice(300, 303), flow.steps.at(-2)].map(step => statuses(step).kind)
    expect(kinds).toEqual(['exited', 'skipped', 'exited', 'unknown'])
  })

  test('are given up on if any of them may have dropped the rest of its line', async () => {
    const { log, statuses } = await recordLines('[ a = b* ] && [ c ] || [ d ]')
    expect([log.text.includes('D0 '), statuses]).toEqual([true, undefined])
  })
})

test.each([
  'st a 3 | cat; st b 0',
  'echo "$(date)" | cat; st a 3; echo',
  'st a 3 "$(cat <<EOF\ntext\nEOF\n)" | cat',
  'v=$(st a 3); echo "$(ls | wc -l)"; (st b 0) | cat',
])('%j gets the flat recorder', async command => expect((await recorded(command, workshop())).log.text).toMatch(/^D/))

test('forks are put in order although their process ids wrap around', async () => {
  const { flow, log, result } = await recorded('(st a 3 | cat); (st b 4 | cat); (st c 0 | cat)', workshop())
  const pids = [...new Set(log.text.match(/(?<=P)\d+(?=\.)/g))]
  function withPids(...others) {
    const text = log.text.replace(/\d+(?=\.\d+ )/g, pid => others[pids.indexOf(pid)] ?? pid)
    return summaryOf({ flow, result, statuses: backend.decode(flow, { ...log, text }, result.exitCode) })
  }
  expect(withPids(32_000, 32_700, 310, 320)).toBe('3 4 0')
  expect(withPids(32_000, 310, 32_700, 320)).toBeUndefined()
})

// If process ids wrap around among stages that race, nothing is known.
test.for(CARRIERS)('the log of a command that forks without end stays bounded, by %s', { retry: 1 }, async carrier => {
  const command =
    'st a 3 | cat; until (cd . && echo >>n; st b 0 | :; [ $(wc -l <n) = 200 ]); do (:); done; (st c 4 | cat)'
  const run = await recorded(command, { ...workshop(), carrier })
  expect(run.log.text.split('\0').length).toBe(2 * 1200 + 1)
  expect(summaryOf(run)).toBe('3 ? ?')
})
