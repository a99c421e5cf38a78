// Finds a plugin's config in a profile's cordis.patch.yml.
import { parse } from 'yaml'
import { fieldsOf } from '../outcome/fields.ts'
import { readBytes } from './input.ts'
import type { Product } from './product.ts'

const MAX_CONFIG_MIB = 1
/** Stands for a `!!js` value, which only the harness may evaluate. */
const EXPRESSION = Symbol('!!js')

type Row = Record<string, unknown>

/** Every row in order, through `insert` lists and groups. */
function rowsOf(list: unknown): Row[] {
  return Array.isArray(list)
    ? list.map(fieldsOf).flatMap(row => [row, ...rowsOf(row.insert), ...rowsOf(row.config)])
    : []
}

function findExpression(value: unknown, path: string): string | undefined {
  if (value === EXPRESSION) return path
  return Object.entries(fieldsOf(value))
    .map(([key, inner]) => findExpression(inner, `${path}.${key}`))
    .find(Boolean)
}

export async function readConfig(
  path: string,
  { rowId, packageName }: Product,
): Promise<{ config: unknown; warnings: string[] }> {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(await readBytes(path, MAX_CONFIG_MIB))
  const document: unknown = parse(text.replace(/\r\n?/g, '\n'), {
    logLevel: 'error',
    merge: true,
    customTags: [{ tag: 'tag:yaml.org,2002:js', resolve: () => EXPRESSION }],
  })
  if (document !== null && !Array.isArray(document))
    throw new Error(`expected a list of rows, such as "- id: ${rowId}"`)
  const all = rowsOf(document)
  const ids = new Set([rowId, ...all.filter(row => row.name === packageName).map(row => row.id)])
  const rows = all.filter(row => row.name === packageName || (row.id !== undefined && ids.has(row.id)))
  // As in the harness, a later row replaces the whole config.
  const config = rows.findLast(row => 'config' in row)?.config
  const expression = findExpression(config, 'config')
  if (expression)
    throw new Error(
      `${rowId}'s ${expression} is a !!js expression, which this command never evaluates; write the value itself`,
    )
  if (rows.length === 0) return { config, warnings: [`${path} has no row with id ${rowId}; using the defaults`] }
  return {
    config,
    warnings:
      rows.findLast(row => 'disabled' in row)?.disabled === true
        ? [`${path} disables ${rowId}; showing what it would do if enabled`]
        : [],
  }
}
