// A place in PowerShell source.
import { CannotTell, checkDepth } from '../limits.ts'

const SPACE = /(?:[ \t\u00A0\u3000\uFEFF]+|`\r?\n|<#[^]*?#>|#[^\r\n]*)*/y
const LINE_BREAK = /[\r\n]/y

export const refusal = (): CannotTell => new CannotTell('the command uses PowerShell syntax that we do not read')

/** Every pattern given to it must be sticky. */
export class Cursor {
  readonly source: string
  at = 0
  private depth: number

  constructor(source: string, depth: number) {
    this.source = source
    this.depth = depth
  }

  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at
    return pattern.exec(this.source)?.[0]
  }

  take(pattern: RegExp): string | undefined {
    const text = this.peek(pattern)
    this.at += text?.length ?? 0
    return text
  }

  need(pattern: RegExp): string {
    const text = this.take(pattern)
    if (text === undefined) throw refusal()
    return text
  }

  /** Skips spaces and comments on this line. */
  skipSpace(): void {
    this.take(SPACE)
  }

  skipLines(): void {
    do this.skipSpace()
    while (this.take(LINE_BREAK))
  }

  /** Takes a keyword or an operator that may be on a later line. If it is not there, the cursor stays. */
  takeAhead(pattern: RegExp): string | undefined {
    const { at } = this
    this.skipLines()
    const text = this.take(pattern)
    if (text === undefined) this.at = at
    return text
  }

  /** Reads a part that is nested in another, and its closing bracket if it has one. */
  nested<T>(read: () => T, closing?: RegExp): T {
    checkDepth(++this.depth)
    const result = read()
    if (closing && !this.takeAhead(closing)) throw refusal()
    this.depth--
    return result
  }
}
