// The keys that both plugins have, and the checks that the harness does not make.
import z from '@deepseek-ai/schemastery'
import type { SharedConfig } from '../verdict/plugin.ts'

export function sharedKeys(order: number): { [Key in keyof SharedConfig]: z<SharedConfig[Key]> } {
  return {
    disable: z.array(z.string().required()).default([]),
    order: z.number().default(order),
    presets: z.array(z.string().required()).default([]),
    subagents: z.boolean().default(true),
  }
}

/** Runs `work`, and starts the message of any error with the plugin or rule that it concerns. */
export function naming<T>(subject: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    throw new Error(`${subject}: ${(error as Error).message}`, { cause: error })
  }
}

/** Applies an object schema and its defaults. Unlike the schema alone, it refuses unknown keys. */
export function parseStrictly<T>(schema: z<never, T>, input: unknown): T {
  const parsed = schema(structuredClone(input ?? {}) as never)
  const known = Object.keys(schema.dict ?? {})
  const unknown = Object.keys(parsed as object).find(key => !known.includes(key))
  if (unknown !== undefined) throw new Error(`unknown key "${unknown}" (the keys are ${known.join(', ')})`)
  return parsed
}

export function checkDisabled(disable: readonly string[], builtins: readonly { id: string }[]): void {
  const unknown = disable.find(id => !builtins.some(rule => rule.id === id))
  if (unknown !== undefined) throw new Error(`disable: unknown rule id "${unknown}"`)
}
