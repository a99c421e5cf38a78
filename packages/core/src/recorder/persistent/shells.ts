// The persistent shells of one harness. The `minimal` preset starts one for each agent, through `spawnTerminal`.
import { AsyncLocalStorage } from 'node:async_hooks'
import { basename } from 'node:path'
import type { Launch } from '../backend.ts'
import { Hook } from '../hook.ts'
import type { Services, Terminal } from '../host.ts'
import { PersistentShell } from './shell.ts'
import type { TypedCall } from './shell.ts'

const NOT_WATCHED = 'the persistent shell is not a plain bash, or was open before the plugin loaded'

/** A preset may start another shell, such as busybox's, under the same tool. */
function startsBash({ argv }: Launch): boolean {
  const isBash = basename(argv.at(-4) ?? '') === 'bash' && argv.slice(-3).join(' ') === '--noprofile --norc -i'
  return isBash && process.platform !== 'win32'
}

export class PersistentShells {
  readonly hook: Hook<Launch, Promise<Terminal>>
  private readonly calls = new AsyncLocalStorage<TypedCall & { agent: object }>()
  /** By agent. Undefined for one whose calls go to a shell that we do not watch. */
  private readonly shells = new WeakMap<object, PersistentShell | undefined>()

  constructor(subprocess: Services['subprocess']) {
    this.hook = new Hook(subprocess, 'spawnTerminal')
  }

  /** Runs a tool call. Whatever it types into a shell that we watch is amended. */
  async around<Result>(call: TypedCall, agent: object, next: () => Promise<Result>): Promise<Result> {
    call.recording.refusal = NOT_WATCHED
    const run = (): Promise<Result> => this.calls.run({ ...call, agent }, next)
    const result = await this.hook.intercept(async (spec, spawn) => this.watch(spec, await spawn(spec)), run)
    if (call.recording.refusal === NOT_WATCHED && !this.shells.has(agent)) this.shells.set(agent, undefined)
    return result
  }

  whyNot(agent: object): string | undefined {
    const shell = this.shells.get(agent)
    return shell || !this.shells.has(agent) ? shell?.whyNot() : NOT_WATCHED
  }

  private watch(spec: Launch, terminal: Terminal): Terminal {
    if (!startsBash(spec)) return terminal
    const write = terminal.write.bind(terminal)
    let shell: PersistentShell | undefined
    terminal.write = typed => {
      const call = this.calls.getStore()
      shell ??= new PersistentShell(terminal.output)
      if (call) this.shells.set(call.agent, shell)
      return write(typeof typed === 'string' ? shell.amend(typed, call) : typed)
    }
    return terminal
  }
}
