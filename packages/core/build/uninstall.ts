// Removes the plugins from a dsh profile, with the tarballs that they were installed from.
import { existsSync, readdirSync, rmdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { manifestIn, PACKAGES, removeTarballs, runPluginCommand, runScript } from './profile.ts'
import type { Request } from './profile.ts'

function uninstall(request: Request): void {
  const { plugins, profile, profileFolder, store } = request
  const { dependencies = {} } = manifestIn(profileFolder) ?? {}
  const installed = plugins.filter(plugin => PACKAGES.get(plugin)! in dependencies)
  // pnpm refuses the whole removal if one of the packages is not there.
  if (installed.length > 0) runPluginCommand(request, ['remove', ...installed.map(plugin => PACKAGES.get(plugin)!)])
  removeTarballs(request, [])
  for (const folder of [store, dirname(store)]) {
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder)
  }

  for (const plugin of plugins) {
    if (installed.includes(plugin)) console.log(`Removed ${plugin} from the ${profile} profile.`)
    else console.log(`${plugin} is not installed in the ${profile} profile.`)
  }
  if (installed.length > 0) console.log('Restart dsh to unload the code.')
}

runScript('plugins:remove', uninstall)
