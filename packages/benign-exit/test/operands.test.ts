// A flag is proven by a run, and so is an operand: every answer is fed bad ones, in the real program.
import { chmodSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { analyse } from '../../core/src/shell/analyse.ts'
import { CATALOGUE, examplesOf, needs, outcomeOf, run } from '../../core/test/support.ts'
import { configure } from '../src/plugin.ts'
import { project } from './project.ts'

// None has a colon, so none can name a host.
const BAD_OPERANDS = [
  "''",
  "'('",
  "'a['",
  "'a b'",
  "'\\'",
  "'../outside'",
  "'HEAD@{99}'",
  "'HEAD^{nosuch}'",
  '1.5',
  'missing/file',
  'empty',
  'dangling',
  'locked',
  'binary',
  'a-name-of-more-than-fifteen-bytes',
  '没有这样的名字',
  'x'.repeat(300),
]
/** Its operands are a host and a port. */
const NOT_FED = ['pg-isready']

const examples = examplesOf('answers')
const { judge } = configure({})
const verdictOn = result => judge(outcomeOf(result), {})

/** The example with one operand replaced, or one added. */
function withBadOperands(command, { span, invocation }, operands) {
  const own = command.slice(span.start, span.end)
  const [, body, closing] = /^(.*?)( \]\]?| \)\))?$/.exec(own)
  const words = body.match(/(?:"[^"]*"|\S)+/g)
  const first = invocation.command.split(' ').length
  const places = [...words.keys()].filter(at => at >= first && !words[at].startsWith('-'))
  return [...places, words.length].flatMap(at =>
    operands.map(bad => command.slice(0, span.start) + words.toSpliced(at, 1, bad).join(' ') + (closing ?? '')),
  )
}

const fed = CATALOGUE.rules.filter(({ id }) => examples[id].answer && !NOT_FED.includes(id))

test.for(fed)('$id is not explained when an operand causes an error that is hidden', (rule, context) => {
  const { answer, tool = 'bash' } = examples[rule.id]
  const step = analyse(answer, tool, CATALOGUE).steps.findLast(each => rule.commands.includes(each.invocation.command))
  needs(context, tool, ...(tool === 'bash' && /^\w/.test(step.invocation.path) ? [step.invocation.path] : []))
  const cwd = project()
  symlinkSync('missing', join(cwd, 'dangling'))
  writeFileSync(join(cwd, 'binary'), Buffer.from([0, 0xff, 0xfe, 1]))
  writeFileSync(join(cwd, 'locked'), 'alpha\n')
  chmodSync(join(cwd, 'locked'), 0)

  // Only a rule with `errors` is ever trusted with its stderr hidden, so the others get fewer runs.
  const all = withBadOperands(answer, step, BAD_OPERANDS)
  const seed = Number(process.env.ORACLE_SEED ?? 2026)
  const isQuick = rule.errors && tool === 'bash' && rule.id !== 'terraform-plan'
  const numRuns = isQuick ? Number(process.env.OPERAND_RUNS ?? 12) : 2
  const commands = new Set(fc.sample(fc.noBias(fc.constantFrom(...all)), { seed, numRuns }))
  for (const command of commands) {
    const result = run(command, { cwd, tool })
    expect(result.exitCode, command).not.toBeNull()
    const complained = result.stderr !== '' && verdictOn(result).kind === 'silent'
    if (!complained || !rule.codes.includes(result.exitCode)) continue
    const hidden = run(`${command} 2>${tool === 'bash' ? '/dev/null' : '$null'}`, { cwd, tool })
    expect.soft(verdictOn(hidden).kind, JSON.stringify(result)).toBe('silent')
  }
})

test.for([
  'grep -rn alpha --include="*.{txt,js}" .',
  "grep -rn alpha --include='**/*.txt' .",
  'grep -rn alpha --include="*.txt,*.js" .',
  'rg alpha -g "*.txt,*.js" .',
  'rg alpha -g "*.(txt|js)" .',
  'rg alpha -g "./*.txt" .',
  'git grep alpha -- "*.{txt,js}"',
  'find . -name "*.{txt,js}" | grep a.txt',
  'compgen -G "*.{txt,js}"',
  'test -f "*.txt"',
  '[ -d "~/" ]',
  'pgrep a-name-of-more-than-fifteen-bytes >/dev/null 2>&1',
  'name=a-name-of-more-than-fifteen-bytes; pgrep $name 2>/dev/null',
  'pwsh: git rev-parse -q --verify HEAD@{1}',
  'pwsh: git rev-parse -q --verify HEAD^{tree}',
])('%j exits 1 only because an argument is misread', (typed, context) => {
  const [, tool = 'bash', command] = /^(?:(pwsh): )?(.*)/.exec(typed)
  needs(context, tool, 'rg', 'pgrep')
  const result = run(command, { cwd: project(), tool })
  expect([result.exitCode, verdictOn(result).reasons[0].id]).toEqual([1, 'misread-argument'])
})

test.for([
  'git rev-parse -q --verify HEAD HEAD',
  'git rev-parse -q --verify {HEAD,HEAD}',
  'git rev-parse -q --verify HEAD^!',
  'git show-ref -q --verify main',
  'findmnt / / /',
  "[ -v 'rows[2/0]' ] 2>/dev/null",
  "test ! -v 'rows[1+]' 2>/dev/null",
  "[[ -v 'rows[2/0]' ]] 2>/dev/null",
  "compgen -W '$((1/0))' 2>/dev/null",
])('%j is an error that says nothing, and is not explained', command => {
  const result = run(command, { cwd: project() })
  expect([result.exitCode, result.stderr, verdictOn(result).kind]).toEqual([1, '', 'silent'])
})

test.each([
  ['bash', 'grep -rn "zz" --include=*.{txt,js} "."'],
  ['bash', 'grep -rE "z{2,3}" --include="*.txt" .'],
  ['bash', 'git grep -E "a.z{2,3}|z *z"'],
  ['bash', 'rg zz -g "*.{txt,js}" -g "src/**" -g "!./dist"'],
  ['bash', 'pgrep -f a-name-of-more-than-fifteen-bytes 2>/dev/null'],
  ['pwsh', "git rev-parse -q --verify 'stash@{0}'"],
  ['pwsh', 'rg zz --glob=*.py -g *.js .\\src'],
])('in %s, %j is read as it was meant', (tool, command) =>
  expect(verdictOn({ tool, command, exitCode: 1 }).reasons[0].id).toBe('answer'),
)
