// Where the text in a call's two streams can have come from.
import { hasFlag } from '../programs/flags.ts'
import { inlineCode, isVisible } from '../step.ts'
import { suggests } from '../flow.ts'
import type { Sink, Step } from '../step.ts'
import type { Flow } from '../flow.ts'

export type StreamName = 'stdout' | 'stderr'

export interface Sources {
  /** Steps that do work of their own, and whose output can reach the stream. */
  producers: Step[]
  /** Steps that display text which was stored before this command. */
  viewers: Step[]
  /** All the steps whose stdout can reach the stream. */
  stdoutWriters: Step[]
  /** Steps whose stderr can reach the stream. */
  stderrWriters: Step[]
}

const CHANGES_FOLDER = /^(?:cd|pushd|set-location|push-location)$/
const LOG_FILE = /\.(?:log|out|err|txt)\b(?!\()/

export function isProducer({ invocation }: Step, flow: Flow): boolean {
  const kind = invocation.program.output?.kind
  return kind === undefined || kind === 'tests' || kind === 'tasks' || flow.shadowed.has(invocation.path)
}

/** One spelling for `./log` and `log`, and for `${d}/log` and `$d/log`. */
export const normalPath = (path: string): string => path.replace(/^\.\/|(?<=\$)\{|\}/g, '')

export function filesRead({ invocation: { program, files }, streams: { stdin } }: Step): string[] {
  if (program.output?.copiedTo === 'operands') return []
  const named = stdin.from === 'file' ? files.concat(stdin.word.value) : files
  return named.filter(file => file !== '-').map(normalPath)
}

/** The files that get a copy of a step's output. */
export function copiesOf({ invocation: { program, files } }: Step): string[] {
  const copiedTo = program.output?.copiedTo
  if (!copiedTo) return []
  const paths = files.map(normalPath)
  return copiedTo === 'operands' ? paths : paths.map(path => `${path.replace(/\.\w{1,4}$/, '')}.log`)
}

/** A producer may display a log too: it is named for that, or its inline code reads one. */
function mayShowLogs(step: Step, flow: Flow): boolean {
  const { stdin } = step.streams
  const code = inlineCode(step)
  if (code === undefined) return step.invocation.program.output?.kind !== 'tests' && suggests(step, 'logs', flow)
  const inputs = stdin.from === 'file' ? `${code} ${stdin.word.value}` : code
  return LOG_FILE.test(inputs) && flow.catalogue.phrases.code.readsFile.test(code)
}

/** For each file that the command writes, the index of the first step to do so. */
function firstWriters(steps: readonly Step[], keyOf: (path: string) => string): Map<string, number> {
  const writers = new Map<string, number>()
  for (const [index, step] of steps.entries()) {
    const redirects = [step.streams.stdout, step.streams.stderr].flatMap(sink =>
      sink.to === 'file' ? normalPath(sink.path) : [],
    )
    for (const file of [...redirects, ...copiesOf(step)]) if (!writers.has(keyOf(file))) writers.set(keyOf(file), index)
  }
  return writers
}

/** Whether a step that displays text gets it from outside the command. */
function showsStoredText(step: Step, files: string[], isFresh: (file: string) => boolean): boolean {
  const { invocation, streams } = step
  if (hasFlag(invocation, invocation.program.output?.noneWith)) return false
  if (files.length > 0) return files.some(file => !isFresh(file))
  return streams.stdin.from === 'nothing' || invocation.wrappers.some(({ wraps }) => wraps.feeds)
}

/** `out=$(…); echo "$out"` shows what the substitution printed. */
function showsSubstitutions({ invocation: { program, args }, streams: { stdin } }: Step): boolean {
  if (program.output?.kind === 'arguments') return args.some(word => !word.literal)
  return stdin.from === 'text' && !stdin.word.literal
}

export function traceSources(flow: Flow): Record<StreamName, Sources> {
  const sources: Record<StreamName, Sources> = {
    stdout: { producers: [], viewers: [], stdoutWriters: [], stderrWriters: [] },
    stderr: { producers: [], viewers: [], stdoutWriters: [], stderrWriters: [] },
  }
  const outputs = new Map<Step, StreamName | undefined>()
  const shownFiles = new Map<string, StreamName>()
  let substitutions: StreamName | undefined
  let writers: Map<string, number> | undefined
  // `cd api && x >log &` and then `cat api/log`: once the folder changes, only a file's name can be compared.
  const changesFolder = flow.steps.some(({ invocation }) => CHANGES_FOLDER.test(invocation.name))
  const keyOf = (path: string): string => (changesFolder ? path.replace(/^.*[\\/]/, '') : path)
  const firstWriter = (file: string): number | undefined =>
    (writers ??= firstWriters(flow.steps, keyOf)).get(keyOf(file))

  function destination(sink: Sink): StreamName | undefined {
    switch (sink.to) {
      case 'pipe':
        return sink.readers.map(reader => outputs.get(reader)).find(Boolean)
      case 'file':
        return shownFiles.get(keyOf(normalPath(sink.path)))
      case 'substitution':
        return substitutions
      case 'nowhere':
        return undefined
      default:
        return sink.to
    }
  }

  // Text only flows to later steps, so go backwards.
  for (let index = flow.steps.length - 1; index >= 0; index--) {
    const step = flow.steps[index]!
    const output =
      destination(step.streams.stdout) ??
      copiesOf(step)
        .map(file => shownFiles.get(keyOf(file)))
        .find(Boolean)
    const errors = destination(step.streams.stderr)
    const otherErrors = errors === output ? undefined : errors
    outputs.set(step, output)
    if (output) sources[output].stdoutWriters.push(step)
    if (errors) sources[errors].stderrWriters.push(step)
    if (isProducer(step, flow)) {
      if (output) sources[output].producers.unshift(step)
      if (otherErrors) sources[otherErrors].producers.unshift(step)
      if (output && mayShowLogs(step, flow)) sources[output].viewers.push(step)
      continue
    }
    if (!output) continue
    if (showsSubstitutions(step)) substitutions = output
    const facts = step.invocation.program.output
    if (facts?.kind !== 'stored') continue
    const files = filesRead(step)
    for (const file of files) shownFiles.set(keyOf(file), output)
    if (!showsStoredText(step, files, file => (firstWriter(file) ?? index) < index)) continue
    sources[output].viewers.push(step)
    if (otherErrors && facts.replaysStderr) sources[otherErrors].viewers.push(step)
  }
  return sources
}

/** Whether any of the step's stdout can reach the call's output: directly, or through a pipe, a file or a variable. */
export function reachesOutput(step: Step, flow: Flow): boolean {
  if (isVisible(step.streams.stdout)) return true
  return Object.values(traceSources(flow)).some(({ stdoutWriters }) => stdoutWriters.includes(step))
}

/** The source of the command's `echo`s, in which their headings and messages can be looked up. */
export function echoedText({ steps }: Flow): string {
  const echoes = steps.filter(step => step.invocation.program.output?.kind === 'arguments')
  return echoes.map(step => step.text).join('\n')
}

/** The step that a command is mostly about: in `cd app && pytest | tail`, pytest. */
export function mainStepOf(flow: Flow): Step | undefined {
  const startsPipeline = ({ invocation, streams }: Step): boolean =>
    streams.stdin.from !== 'pipe' && invocation.program.output?.kind !== 'arguments'
  return flow.steps.findLast(step => isProducer(step, flow)) ?? flow.steps.findLast(startsPipeline) ?? flow.steps[0]
}
