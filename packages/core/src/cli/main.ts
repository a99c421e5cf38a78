// The command that each plugin ships. A plugin's entry never loads this.
import { parseArgs } from 'node:util'
import { oneLine } from '../text/text.ts'
import { auditReport } from './audit-report.ts'
import { runAudit } from './audit.ts'
import { check } from './check.ts'
import { readConfig } from './config-file.ts'
import { causeOf, reading } from './input.ts'
import type { Product, Report } from './product.ts'
import { say, table, toJson } from './terminal.ts'

export type { Product, RuleRow } from './product.ts'

const OPTIONS = {
  'config': { type: 'string' },
  'json': { type: 'boolean' },
  'help': { type: 'boolean', short: 'h' },
  'command': { type: 'string' },
  'exit-code': { type: 'string' },
  'stderr': { type: 'string' },
  'tool': { type: 'string' },
} as const
const CHECK_OPTIONS = ['command', 'exit-code', 'stderr', 'tool']

const usage = (bin: string): string => `Usage:
  ${bin} rules
      List the rules in effect.
  ${bin} check --command TEXT [--exit-code N] [--stderr FILE] [--tool pwsh]
      Show what the model would see, and why. Give the command's output on
      standard input. The command is never run.
  ${bin} audit [PATH...]
      Replay past sessions, read-only. The default is $DSH_HOME/sessions.

Options:
  --config FILE  Use this plugin's row in a profile's cordis.patch.yml.
  --json         Print JSON.
  --help         Print this text.`

async function run(product: Product, args: string[]): Promise<string> {
  const {
    values,
    positionals: [action, ...operands],
  } = parseArgs({ args, options: OPTIONS, allowPositionals: true })
  if (values.help) return usage(product.bin)
  if (action !== 'rules' && action !== 'check' && action !== 'audit')
    throw new Error(
      `${action ? `unknown command "${action}"` : 'no command'}; use rules, check or audit, or see --help`,
    )
  if (action !== 'audit' && operands.length > 0) throw new Error(`${action} takes no operand, but got "${operands[0]}"`)
  const misplaced = action === 'check' ? undefined : CHECK_OPTIONS.find(option => option in values)
  if (misplaced) throw new Error(`--${misplaced} belongs to check, not ${action}`)

  const { config: path } = values
  const { plugin, rules, warnings } =
    path === undefined
      ? product.configure({})
      : await reading(path, async () => {
          const file = await readConfig(path, product)
          const configured = product.configure(file.config)
          return { ...configured, warnings: [...file.warnings, ...configured.warnings] }
        })
  const actions: Record<typeof action, () => Promise<Report>> = {
    rules: async () => ({
      json: { rules },
      text:
        table(rules.map(rule => [oneLine(rule.id, 60), rule.origin, rule.effect, oneLine(rule.description, 200)])) ||
        'No rules are in effect.',
    }),
    check: () => check(plugin, values),
    audit: () =>
      runAudit(plugin, rules, operands).then(audit => ({ json: audit, text: auditReport(audit, product.verdicts) })),
  }
  const report = await actions[action]()
  for (const warning of warnings) say(product.bin, warning)
  return values.json ? toJson(report.json) : report.text
}

export async function main(product: Product): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', () => {})
  try {
    process.stdout.write(`${await run(product, process.argv.slice(2))}\n`)
  } catch (error) {
    say(product.bin, causeOf(error))
    process.exitCode = 2
  }
}
