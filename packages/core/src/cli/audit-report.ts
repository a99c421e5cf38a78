import { styleText } from 'node:util'
import type { Audit, Counts, Example, RuleTally } from './audit.ts'
import { asLine, table } from './terminal.ts'

const BAR_CHARS = 24
const MAX_PROBLEMS = 20
const DONE = { silent: 'left alone', block: 'blocked', notice: 'given a notice', annotation: 'annotated' }

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
const idOf = (rule: RuleTally): string => asLine(rule.id, 60)

function chart(rules: RuleTally[]): string {
  const most = Math.max(1, ...rules.map(rule => rule.count))
  return table(
    rules.map(rule => [
      `  ${idOf(rule)}`,
      String(rule.count).padStart(String(most).length),
      styleText('cyan', '█'.repeat(Math.ceil((BAR_CHARS * rule.count) / most))),
    ]),
  )
}

const callOf = ({ session, command }: Example): string =>
  `${styleText('dim', asLine(session, 60))}  ${asLine(command, 100)}`

function examples(rule: RuleTally): string {
  const lines = rule.examples.flatMap(example => [
    `    ${callOf(example)}`,
    ...(example.line ? [`      > ${asLine(example.line, 160)}`] : []),
  ])
  return [`  ${idOf(rule)}`, ...lines].join('\n')
}

function totals(audit: Audit, verdicts: (keyof Counts)[]): string {
  const counts = (of: Counts): string => verdicts.map(verdict => `${of[verdict]} ${DONE[verdict]}`).join(', ')
  const lines = [
    `${plural(audit.calls, 'tool call')} (${audit.shellCalls} to a shell) in ${plural(audit.sessions, 'session')}`,
    `With these rules: ${counts(audit.would)}`,
    `At the time:      ${counts(audit.already)}`,
    'A log holds no statuses and no cut-off output, so a verdict that needs them cannot be replayed.',
  ]
  if (audit.notReplayed > 0)
    lines.push(`For ${plural(audit.notReplayed, 'such verdict')}, both lines go by what was said at the time.`)
  return lines.join('\n')
}

function changes({ changed }: Audit): string {
  if (changed.count === 0) return ''
  return [
    `  ${plural(changed.count, 'result')}. The plugin was absent then, or had other rules or other evidence.`,
    ...changed.examples.map(each => `  ${DONE[each.earlier]}, now ${DONE[each.verdict]}: ${callOf(each)}`),
  ].join('\n')
}

export function auditReport(audit: Audit, verdicts: (keyof Counts)[]): string {
  const matched = audit.rules.filter(rule => rule.count > 0)
  const configured = verdicts.includes('block') ? audit.rules.filter(rule => rule.origin === 'config') : []
  const problems = audit.problems
    .slice(0, MAX_PROBLEMS)
    .map(({ path, problem }) => `  ${asLine(path, 400)}: ${asLine(problem, 200)}`)
  if (audit.problems.length > MAX_PROBLEMS)
    problems.push(`  and ${audit.problems.length - MAX_PROBLEMS} more; --json lists them all`)
  const sections: [title: string, body: string][] = [
    ['Judged otherwise now', changes(audit)],
    ['By rule', chart(matched)],
    [
      'Your rules',
      configured
        .map(
          rule =>
            `  ${idOf(rule)} matches ${plural(rule.count, 'call')}, and would have blocked ${rule.newlyBlocked} that passed`,
        )
        .join('\n'),
    ],
    ['Examples', matched.map(examples).join('\n')],
    ['Not read in full', problems.join('\n')],
    ['Warnings', audit.warnings.map(warning => `  ${warning}`).join('\n')],
  ]
  return [
    totals(audit, verdicts),
    ...sections.filter(([, body]) => body !== '').map(([title, body]) => `${styleText('bold', title)}\n${body}`),
  ].join('\n\n')
}
