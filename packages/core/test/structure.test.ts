// What docs/architecture.md promises of the code's shape, beyond what the linter checks.
import { expect, test } from 'vitest'
import { CATALOGUE } from './support.ts'

const SOURCES = Object.entries(
  import.meta.glob('../../*/src/**/*.ts', { eager: true, query: '?raw', import: 'default' }),
)
const linesOf = files => files.flatMap(([, text]) => text.trimEnd().split('\n'))

test('no engine file names a program, other than a shell or its builtin', () => {
  const builtins = `. : [ [[ (( alias break builtin cd command compgen continue declare echo exec exit export false hash help history let
    local pwd printf read return set source test trap true type ulimit unset wait bash pwsh cmd throw write-output get-command out-null set-alias new-alias set-variable`
  // These are also ordinary words, which the engine uses as such.
  const ordinary = 'file id info env link head tail time type where'
  const allowed = new Set(['', ...`${builtins} ${ordinary}`.split(/\s+/)])
  const engine = SOURCES.filter(([path]) => !path.includes('/catalogue/'))
  const named = engine.flatMap(([path, text]) =>
    [...text.matchAll(/'([\w .-]+)'/g)]
      .filter(([, name]) => CATALOGUE.programs.has(name) && !allowed.has(name))
      .map(([, name]) => `${name} in ${path}`),
  )
  expect(engine.length).toBeGreaterThan(50)
  expect(named).toEqual([])
})

test('at most 3% of source lines pass 120 columns', () => {
  const lines = linesOf(SOURCES)
  expect(lines.filter(line => line.length > 120).length / lines.length).toBeLessThan(0.03)
})

test('the plugins are thin', () => {
  const lines = linesOf(SOURCES.filter(([path]) => /loud-failure|benign-exit/.test(path)))
  expect(lines.length).toSatisfy(count => count > 0 && count < 900)
})

test('neither engine reads a raw status', () => {
  const engines = SOURCES.filter(([path]) => /\/(?:failures|answers)\//.test(path))
  expect(engines.length).toBeGreaterThan(20)
  expect(engines.filter(([, text]) => /outcome\/statuses|statuses\??\.?\(/.test(text)).map(([path]) => path)).toEqual(
    [],
  )
})
