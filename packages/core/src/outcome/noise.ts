// What the harness itself writes at the start of every command's stderr.

/** The sandbox launcher, on Linux kernels before 6.10. */
const LAUNCHER = /^landlock-run: partial enforcement \(older Landlock ABI\)(?:\r?\n|$)/

// In Windows' read-only sandbox, both statements of the harness's PowerShell preamble fail.
const COLOUR = String.raw`(?:\x1B\[[\d;]{0,12}m){0,4}`
const CONCISE_ERROR = `${COLOUR}InvalidOperation: ${COLOUR}Cannot create type\\. Only core types are supported in this language mode\\.`
/** Windows PowerShell 5.1 translates the message, and may garble it. The quoted source and the id stay as they are. */
const LINES = String.raw`(?:(?![^\n]{0,40}FullyQualifiedErrorId)[^\n]{0,400}\n){0,6}?`
const FULL_ERROR = String.raw`${LINES}[^\n]{0,200}(?:OutputEncoding|UTF8Encoding)[^\n]{0,400}\n${LINES}[^\n]{0,40}FullyQualifiedErrorId : CannotCreateTypeConstrainedLanguage`
const PREAMBLE = new RegExp(String.raw`^(?:(?:${CONCISE_ERROR}|${FULL_ERROR})${COLOUR}(?:\s{0,8}\n|$)){1,2}`)

/** The start of `stderr` that is the harness's, which is usually none of it. */
export function noiseIn(stderr: string): string {
  if (stderr === '') return ''
  const launcher = LAUNCHER.exec(stderr)?.[0] ?? ''
  const rest = stderr.slice(launcher.length)
  return launcher + (rest.includes('Cannot') ? (PREAMBLE.exec(rest)?.[0] ?? '') : '')
}
