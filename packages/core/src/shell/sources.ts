// Where the text in a call's two streams can have come from.
import type { Flow } from './flow.ts'
import type { Sink, Step } from './step.ts'

export type StreamName = 'stdout' | 'stderr'

export interface Sources {
  /** Steps that do work of their own, and whose output can reach the stream. */
  runners: Step[]
  /** Steps that display text which was stored before this command. */
  viewers: Step[]
  /** Steps whose stderr can reach the stream. */
  complainers: Step[]
}

export function isRunner(step: Step, flow: Flow): boolean {
  const { role } = step.traits
  return role === undefined || role === 'tests' || role === 'tasks' || flow.shadowed.has(step.path)
}

const normal = (path: string): string => path.replace(/^\.\/|(?<=\$)\{|\}/g, '')

function filesRead({ program, files, stdin }: Step): string[] {
  if (program === 'tee') return []
  return (stdin.from === 'file' ? files.concat(stdin.word.value) : files).filter(file => file !== '-').map(normal)
}

/** The files that a step copies its output to. TeX keeps a log beside its input. */
function sideFiles({ program, files }: Step): string[] {
  if (program === 'tee') return files.map(normal)
  return program.endsWith('tex') || program === 'latexmk'
    ? files.map(file => `${normal(file).replace(/\.tex$/, '')}.log`)
    : []
}

/** Code in the command itself, as with `python -c`, that opens a log and so may print it. */
function readsLogInline({ args, stdin, path }: Step): boolean {
  const code = stdin.from === 'text' ? stdin.word.value : (args.find(word => word.value.includes('('))?.value ?? path)
  const inputs = stdin.from === 'file' ? `${code} ${stdin.word.value}` : code
  return (
    /\.(?:log|out|err|txt)\b/.test(inputs) &&
    /\.read(?:lines|_text|FileSync)?\(|readFileSync\(|in open\(|in sys\.stdin|Get-Content/.test(code)
  )
}

/** For each file that the command writes, the first step to do so. */
function firstWriters(steps: readonly Step[]): Map<string, number> {
  const writers = new Map<string, number>()
  steps.forEach((step, index) => {
    const files = sideFiles(step)
    if (step.stdout.to === 'file') files.push(normal(step.stdout.path))
    if (step.stderr.to === 'file') files.push(normal(step.stderr.path))
    files.forEach(file => writers.set(file, writers.get(file) ?? index))
  })
  return writers
}

export function traceSources(flow: Flow): Record<StreamName, Sources> {
  const sources: Record<StreamName, Sources> = {
    stdout: { runners: [], viewers: [], complainers: [] },
    stderr: { runners: [], viewers: [], complainers: [] },
  }
  let writers: Map<string, number> | undefined
  const outputs = new Map<Step, StreamName | undefined>()
  const shownFiles = new Map<string, StreamName>()
  let substitutions: StreamName | undefined
  const destination = (sink: Sink): StreamName | undefined => {
    if (sink.to === 'pipe') return outputs.get(sink.readers.find(reader => outputs.get(reader))!)
    if (sink.to === 'file') return shownFiles.get(normal(sink.path))
    return sink.to === 'substitution' ? substitutions : sink.to === 'nowhere' ? undefined : sink.to
  }

  // Text only flows to later steps, so go backwards.
  for (let index = flow.steps.length - 1; index >= 0; index--) {
    const step = flow.steps[index]!
    const output =
      destination(step.stdout) ??
      (shownFiles.size > 0
        ? sideFiles(step)
            .map(file => shownFiles.get(file))
            .find(Boolean)
        : undefined)
    const errors = destination(step.stderr)
    outputs.set(step, output)
    if (errors) sources[errors].complainers.push(step)
    if (isRunner(step, flow)) {
      if (output) sources[output].runners.unshift(step)
      if (errors && errors !== output) sources[errors].runners.unshift(step)
      if (output && readsLogInline(step)) sources[output].viewers.push(step)
      continue
    }
    if (!output) continue
    // `out=$(…); echo "$out"` shows what the substitution printed.
    if (
      step.traits.role === 'says'
        ? step.args.some(word => !word.literal)
        : step.stdin.from === 'text' && !step.stdin.word.literal
    )
      substitutions = output
    if (step.traits.role !== 'shows') continue
    const files = filesRead(step)
    files.forEach(file => shownFiles.set(file, output))
    const stored =
      files.length > 0
        ? files.some(file => ((writers ??= firstWriters(flow.steps)).get(file) ?? index) >= index)
        : step.stdin.from === 'nothing' || step.wrappers.some(wrapper => wrapper.feeds)
    if (!stored || (step.flags.has('-i') && /^(?:sed|perl|ruby)$/.test(step.program))) continue
    sources[output].viewers.push(step)
    // `docker logs` and its like replay a stored stderr on their own.
    if (errors && errors !== output && step.command.endsWith(' logs')) sources[errors].viewers.push(step)
  }
  return sources
}
