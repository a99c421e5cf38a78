// Bad configuration stops the boot where the harness lets it, and elsewhere costs only the bad key or rule.
import type { Context } from '@deepseek-ai/cordis'
import type { Plugin, Product } from '../plugin/plugin.ts'
import { salvage } from '../plugin/salvage.ts'
import type { Salvaged } from '../plugin/salvage.ts'
import { bootsDespiteFailures, rootOf } from './compat.ts'
import { shared } from './between-plugins.ts'

export function load<Configured extends Plugin>(
  ctx: Context,
  product: Product<Configured>,
  config: unknown,
): Salvaged<Configured> {
  const root = rootOf(ctx)
  const loaded = shared.loaded.get(root) ?? new Set<string>()
  // After a live edit, no release stops or says anything.
  const canStopBoot = !loaded.has(product.name) && !bootsDespiteFailures(ctx)
  const result = canStopBoot ? { plugin: product.configure(config), faults: [] } : salvage(product, config)
  shared.loaded.set(root, loaded.add(product.name))
  // The harness's logger reaches no terminal.
  for (const fault of result.faults) process.stderr.write(`${fault}\n`)
  return result
}
