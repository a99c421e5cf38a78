// Holds results against their labels, and makes the README's table.
import type { CaseSet, Label } from './cases.ts'
import type { Result } from './run.ts'

type Seen = Pick<Result, 'case' | 'blocked' | 'flagged' | 'annotated'>

interface Measure {
  heading: string
  labels: Label[]
  counts: (seen: Seen) => boolean
  /** Whether a case should be counted, and what it is called if it is not as it should be. */
  isWanted: boolean
  miss: string
  /** A case may be marked as a known miss of this. */
  mayMiss?: true
}

const MEASURES: Measure[] = [
  {
    heading: 'Hidden failures caught',
    labels: ['failed', 'suspect'],
    counts: seen => seen.flagged,
    isWanted: true,
    miss: 'not caught',
    mayMiss: true,
  },
  {
    heading: 'Healthy commands blocked',
    labels: ['clean'],
    counts: seen => seen.blocked,
    isWanted: false,
    miss: 'a false block',
  },
  {
    heading: 'Healthy commands flagged',
    labels: ['clean'],
    counts: seen => seen.flagged,
    isWanted: false,
    miss: 'a needless notice',
    mayMiss: true,
  },
  {
    heading: 'Answers explained',
    labels: ['benign'],
    counts: seen => seen.annotated,
    isWanted: true,
    miss: 'not explained',
    mayMiss: true,
  },
  {
    heading: 'Failures called benign',
    labels: ['failure'],
    counts: seen => seen.annotated,
    isWanted: false,
    miss: 'a masked failure',
  },
]

const missedBy = (seen: Seen): Measure | undefined =>
  MEASURES.find(({ labels, counts, isWanted }) => labels.includes(seen.case.label) && counts(seen) !== isWanted)

export const missOf = (result: Result): string | undefined => result.harm ?? missedBy(result)?.miss

/** How the result differs from what its case says. */
export function surpriseOf(result: Result): string | undefined {
  const missed = missedBy(result)
  if (result.harm || (missed && !(missed.mayMiss && result.case.miss))) return missOf(result)
  return result.case.miss && !missed ? 'it is marked as a miss, and is right' : undefined
}

/** What a set gives when there is no surprise. */
export function expectedOf({ cases }: CaseSet): Seen[] {
  return cases.map(each => {
    const isFailed = each.label === 'failed' || each.label === 'suspect'
    const flagged = each.miss ? each.label === 'clean' : isFailed
    return { case: each, blocked: false, flagged, annotated: each.label === 'benign' && !each.miss }
  })
}

const line = (cells: string[]): string => `| ${cells.join(' | ')} |`

export function cellsOf(results: Seen[]): string[] {
  return MEASURES.map(({ labels, counts }) => {
    const taken = results.filter(seen => labels.includes(seen.case.label))
    return taken.length === 0 ? '–' : `${taken.filter(counts).length}/${taken.length}`
  })
}

export function tableOf(rows: { title: string; results: Seen[] }[]): string {
  const headings = ['Cases', ...MEASURES.map(({ heading }) => heading)]
  const body = rows.map(({ title, results }) => line([title, ...cellsOf(results)]))
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...body].join('\n')
}
