// Runs real bash commands through the real ToolRuntime, without and with the plugins.
import { built, startRuntime } from './runtime.ts'

const COMMANDS = [
  'python3 -c "1/0" | tail',
  'node -e "require(\'./missing\')" 2>&1 | tail -1; echo done',
  // This failure prints nothing, so only its recorded status shows it.
  'node -e "process.exit(3)" | tail; echo done',
  'cd packages && grep -r "TODO(nobody)" core/src',
  'cd missing 2>/dev/null && grep -r TODO .',
]

const indent = (text: string): string => text.trimEnd().replace(/^/gm, '    ')

const bare = await startRuntime([])
const config = { recordStatuses: true }
const guarded = await startRuntime([
  [await built('loud-failure'), config],
  [await built('benign-exit'), config],
])
for (const command of COMMANDS) {
  const [before, after] = [await bare.sh(command), await guarded.sh(command)]
  const seen = [after.text, ...after.notices].join('\n')
  console.log(`$ ${command}\n  Without the plugins, the model sees:\n${indent(before.text)}`)
  console.log(
    seen === before.text ? '  With them: the same. In doubt they say nothing.\n' : `  With them:\n${indent(seen)}\n`,
  )
}
await Promise.all([bare.ctx.fiber.dispose(), guarded.ctx.fiber.dispose()])
