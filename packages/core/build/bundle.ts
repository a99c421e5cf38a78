// How each plugin is built: one self-contained `lib`, with the licences of the packages inlined into it.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Rolldown, UserConfig } from 'tsdown'

const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/

const CATALOGUE_FILE = /[\\/]src[\\/]catalogue[\\/]/

const licences: Rolldown.Plugin = {
  name: 'third-party-licences',
  generateBundle(_options, bundle) {
    const modules = Object.values(bundle).flatMap(file =>
      file.type === 'chunk' && file.fileName.endsWith('.js') ? file.moduleIds : [],
    )
    const roots = new Map(
      modules.map(id => PACKAGE_ROOT.exec(id)).flatMap(match => (match ? [[match[1]!, match[0]]] : [])),
    )
    const notices = [...roots].sort().map(([name, root]) => {
      const file = readdirSync(root).find(entry => /^licen[cs]e/i.test(entry))
      if (!file) throw new Error(`${name} is inlined but has no licence file`)
      return `${name}\n\n${readFileSync(join(root, file), 'utf8').trim()}\n`
    })
    this.emitFile({ type: 'asset', fileName: 'THIRD_PARTY_LICENSES', source: notices.join('\n---\n\n') })
  },
}

/**
 * The bundler keeps any constant whose making might have a side effect, such as a spread or a `new RegExp`. The
 * catalogue is only data, so this marks all of it as free to drop. That is how a plugin gets neither the other's
 * rules nor the examples.
 */
const pureCatalogue: Rolldown.Plugin = {
  name: 'pure-catalogue',
  transform(code, id) {
    if (!CATALOGUE_FILE.test(id)) return undefined
    const statements = this.parse(code, { lang: 'ts' }).body
    const declarations = statements.map(each => (each.type === 'ExportNamedDeclaration' ? each.declaration : each))
    const constants = declarations.flatMap(each => (each?.type === 'VariableDeclaration' ? each.declarations : []))
    for (const { init } of constants.toReversed()) {
      const { start, end } = init!
      code = `${code.slice(0, start)}/* @__PURE__ */ evaluate(() => (${code.slice(start, end)}))${code.slice(end)}`
    }
    return `const evaluate = make => make();\n${code}`
  },
}

/** The shells read these from beside the bundle, on every recorded call. Comments would slow bash down. */
const recorderScripts: Rolldown.Plugin = {
  name: 'recorder-scripts',
  generateBundle() {
    const read = (path: string): string => readFileSync(new URL(`../src/recorder/${path}`, import.meta.url), 'utf8')
    this.emitFile({
      type: 'asset',
      fileName: 'recorder.bash',
      source: read('bash/recorder.bash').replace(/^ *#.*\n/gm, ''),
    })
    this.emitFile({ type: 'asset', fileName: 'recorder.ps1', source: read('pwsh/recorder.ps1') })
  },
}

const common: UserConfig = {
  outDir: 'lib',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  fixedExtension: false,
  logLevel: 'warn',
}

export const bundle: UserConfig[] = [
  // Schemastery is inlined because the command line runs with no harness to supply it.
  {
    ...common,
    entry: ['src/index.ts', 'src/cli.ts'],
    dts: false,
    deps: { alwaysBundle: [/schemastery/], onlyBundle: false },
    plugins: [pureCatalogue, recorderScripts, licences],
  },
  {
    ...common,
    entry: ['src/index.ts'],
    dts: { emitDtsOnly: true },
    deps: { neverBundle: [/^@deepseek-ai\//], onlyBundle: false },
  },
]
