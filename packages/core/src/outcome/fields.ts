// Reads data of unknown shape without throwing.

export type Fields = Record<string, unknown>

export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null ? (value as Fields) : {}

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)
