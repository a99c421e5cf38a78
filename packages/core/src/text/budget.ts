import { createContext, Script } from 'node:vm'
import type { Context } from 'node:vm'

let runner: { box: Context; call: Script } | undefined

/**
 * Runs `work`, or returns undefined if it takes longer than `timeoutMs`. A `node:vm` timeout is the
 * one way to interrupt the regex engine. It skips `finally` blocks inside `work`.
 */
export function withinBudget<T extends object>(work: () => T, timeoutMs: number): T | undefined {
  const { box, call } = (runner ??= { box: createContext({}), call: new Script('work()') })
  box.work = work
  try {
    return call.runInContext(box, { timeout: timeoutMs }) as T
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined
    throw error
  } finally {
    box.work = undefined
  }
}
