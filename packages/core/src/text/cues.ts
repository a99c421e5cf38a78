// The hot loop: one pass that finds every place where any of some hundreds of short strings occurs.
import { escapeRegExp } from './text.ts'

export interface Cue {
  text: string
  endsLine: boolean
  owner: number
}
export type CueFinder = (text: string, onCue: (at: number, owner: number) => void) => void

const KEY_CHARS = 4
const WINDOW_CHARS = 8 * 1024
/** So that a key at the edge of one window is whole in the next. */
const OVERLAP_CHARS = KEY_CHARS - 1
const SLOT_BITS = 16
const NONE: readonly never[] = []

// Each character's low byte is copied here: a typed array reads several times faster than a string.
const window = Buffer.alloc(WINDOW_CHARS)
const candidates = new Uint16Array(WINDOW_CHARS)

/** `key` is the last four bytes read. */
const slotOf = (key: number): number => Math.imul(key, 0x9e3779b1) >>> (32 - SLOT_BITS)

/** Commonest first, in source code and logs. Anything else is rare. */
const COMMON = ' etrsinoalcdpumfhg./_b-:yvwk'

/** A part of one word is far commoner than a run across two. */
const ACROSS_WORDS_BONUS = 3 * COMMON.length

/** Where the cue's four least likely characters are, so that few places have to be checked in full. */
function rarestKeyAt(cue: string): number {
  const ranks = cue.split('').map(char => (COMMON.includes(char) ? COMMON.indexOf(char) : COMMON.length))
  const scores = ranks.slice(KEY_CHARS - 1).map((_, at) => {
    const acrossWords = cue[at + 1] === ' ' || cue[at + 2] === ' '
    return ranks[at]! + ranks[at + 1]! + ranks[at + 2]! + ranks[at + 3]! + (acrossWords ? ACROSS_WORDS_BONUS : 0)
  })
  return scores.indexOf(Math.max(...scores))
}

// A carriage return ends a line too, so that each redraw of a progress bar is one.
export const isBreak = (code: number): boolean => code === 10 || code === 13

function occursAt({ text: cue, endsLine }: Cue, text: string, at: number): boolean {
  return (
    text.startsWith(cue, at) &&
    (!endsLine || at + cue.length === text.length || isBreak(text.charCodeAt(at + cue.length)))
  )
}

/**
 * Lists in `candidates` where the window's keys start whose slots are used, and returns how many there are.
 * The loop has no branch, which is what makes it fast.
 */
function findCandidates(used: Uint8Array, length: number): number {
  let count = 0
  let key = window.readIntBE(0, KEY_CHARS - 1)
  for (let start = 0; start + KEY_CHARS <= length; start++) {
    key = (key << 8) | window[start + KEY_CHARS - 1]!
    const slot = slotOf(key)
    candidates[count] = start
    count += (used[slot >>> 3]! >>> (slot & 7)) & 1
  }
  return count
}

export function createCueFinder(cues: readonly Cue[]): CueFinder {
  const short = cues.filter(cue => cue.text.length < KEY_CHARS)
  // Short cues are nearly all Chinese, and the regex engine rules those out at once in ASCII text.
  const anyShort = new RegExp(short.map(cue => escapeRegExp(cue.text)).join('|'))
  // One bit a slot keeps the table small enough to stay in the processor's cache.
  const used = new Uint8Array(1 << (SLOT_BITS - 3))
  const buckets = new Map<number, { cue: Cue; lead: number }[]>()
  for (const cue of cues) {
    if (cue.text.length < KEY_CHARS) continue
    const lead = rarestKeyAt(cue.text)
    const key = Buffer.from(cue.text, 'latin1').readInt32BE(lead)
    const slot = slotOf(key)
    used[slot >>> 3]! |= 1 << (slot & 7)
    buckets.set(key, [...(buckets.get(key) ?? []), { cue, lead }])
  }

  return (text, onCue) => {
    for (let offset = 0; offset < text.length; offset += WINDOW_CHARS - OVERLAP_CHARS) {
      const length = window.write(text.slice(offset, offset + WINDOW_CHARS), 'latin1')
      const count = findCandidates(used, length)
      for (let index = 0; index < count; index++) {
        const start = candidates[index]!
        const at = offset + start
        for (const { cue, lead } of buckets.get(window.readInt32BE(start)) ?? NONE)
          if (at >= lead && occursAt(cue, text, at - lead)) onCue(at - lead, cue.owner)
      }
    }
    if (!anyShort.test(text)) return
    for (const cue of short) {
      for (let at = text.indexOf(cue.text); at >= 0; at = text.indexOf(cue.text, at + 1))
        if (occursAt(cue, text, at)) onCue(at, cue.owner)
    }
  }
}
