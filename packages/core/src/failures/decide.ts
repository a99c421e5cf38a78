// loud-failure's decision: one table, from the facts about one piece of evidence to what is said of it.
import type { Ending } from '../steps/ending.ts'
import type { Intent } from '../steps/intent.ts'
import type { RowId } from './reasons.ts'
import type { FailureRule } from './rule.ts'

export type Level = 'block' | 'notice' | 'nothing'

export interface Facts {
  /** A recorded status, a line that is missing, a run that a reader cut short, or a line of one of the rules' kinds. */
  evidence: 'status' | 'missing-line' | 'cut-short' | FailureRule['kind'] | 'interruption'
  /** Whether the evidence is the step's own, and of this run. */
  origin: 'own' | 'unsure' | 'stored' | 'logged-by-tests' | 'closed-pipe' | 'nothing-to-do'
  /** `made-good`: it failed, and a later try did not. */
  ending: Ending | 'made-good' | 'running' | 'unknown'
  intent: Intent
  /** The program is known to print this line and exit 0. */
  failsWithZero?: boolean
  /** The line says that the program is not installed. */
  saysAbsent?: boolean
  /** We would block this program's own failure line, and nothing makes its code mild. */
  blocksByCode?: boolean
  /** The call printed more than headings and counts of 0. */
  hasResults?: boolean
}

/** It holds if each fact that it lists has one of the listed values. */
type When = { [Fact in keyof Facts]?: readonly Facts[Fact][] }

export interface Row extends When {
  id: RowId
  level: Level
  /** The configuration can make a block of this notice. */
  raisable?: true
}

/** What follows from an intent. A failure that is neither excused nor doubted counts in full. */
interface Policy {
  /** Nothing is said of these, for the reason `id`. */
  excuses: (When & { id: RowId })[]
  /** These get only a notice. */
  doubts: (When & { id?: RowId })[]
}

const NO_LINE = ['status', 'missing-line', 'cut-short'] as const
const MINOR = [...NO_LINE, 'complaint', 'interruption'] as const
const THE_REST: When[] = [{}]

/** steps/intent.ts has a command for each. */
const POLICIES: Record<Intent, Policy> = {
  'needed': { excuses: [], doubts: [] },
  'ignored': { excuses: [], doubts: [{ evidence: ['complaint'] }] },
  'muted': { excuses: [{ id: 'probe', ending: ['absent'] }], doubts: [{ evidence: ['complaint'] }] },
  'shown': { excuses: [{ id: 'handled', evidence: NO_LINE }], doubts: THE_REST },
  'tested': { excuses: [{ id: 'handled', evidence: MINOR }], doubts: THE_REST },
  'replaced': { excuses: [{ id: 'handled', evidence: [...MINOR, 'crash', 'mistake'] }], doubts: THE_REST },
  'asserted': { excuses: [{ id: 'asserted' }], doubts: [] },
  'followed-up': { excuses: [{ id: 'followed-up' }], doubts: [] },
  'retried': { excuses: [], doubts: [{ id: 'retry-unsure', ending: ['unknown', 'running'] }] },
  'about-itself': { excuses: [{ id: 'probe' }], doubts: [] },
  'about-own-script': {
    excuses: [
      { id: 'probe', evidence: [...MINOR, 'mistake'] },
      { id: 'probe', saysAbsent: [true] },
    ],
    doubts: THE_REST,
  },
  'probe': { excuses: [{ id: 'probe', evidence: [...MINOR, 'crash'] }], doubts: [{ evidence: ['summary'] }] },
  'survey': { excuses: [{ id: 'probe', evidence: NO_LINE }], doubts: [{ evidence: ['complaint'] }] },
  'query': { excuses: [{ id: 'probe', evidence: ['status'], hasResults: [true] }], doubts: [] },
  'report-only': { excuses: [{ id: 'report-only', evidence: ['summary', 'missing-line'] }], doubts: [] },
  'stopped': {
    excuses: [
      { id: 'stopped-on-purpose', evidence: ['interruption'] },
      { id: 'stopped-on-purpose', evidence: ['status'], ending: ['timed-out'] },
    ],
    doubts: [],
  },
}

function rowsOf(intent: Intent): Row[] {
  const { excuses, doubts } = POLICIES[intent]
  return [
    ...excuses.map((when): Row => ({ ...when, intent: [intent], level: 'nothing' })),
    ...doubts.map((when): Row => ({ id: 'may-be-expected', ...when, intent: [intent], level: 'notice' })),
  ]
}

/** The first row that applies decides. */
const TABLE: Row[] = [
  // `cat old.log`
  { id: 'stored-text', origin: ['stored'], level: 'nothing' },
  // `pytest -s` prints a traceback, and then "3 passed".
  { id: 'logged-by-tests', origin: ['logged-by-tests'], level: 'nothing' },
  // `python rows.py | head -1` prints BrokenPipeError, and `yes | head -1` exits 141.
  { id: 'closed-pipe', origin: ['closed-pipe'], level: 'nothing' },
  { id: 'closed-pipe', evidence: ['status'], ending: ['closed-pipe'], level: 'nothing' },
  // `git rebase --abort` with no rebase in progress
  { id: 'answer', origin: ['nothing-to-do'], level: 'nothing' },
  // `grep x f | wc -l` with no match
  { id: 'answer', evidence: ['status'], ending: ['answer'], level: 'nothing' },

  // pandoc drops a character. The program succeeds, so no fallback provides for that.
  { id: 'warning', evidence: ['warning'], origin: ['own'], level: 'block' },
  { id: 'unsure-origin', evidence: ['warning'], level: 'notice' },

  // `for i in 1 2 3; do x && break; done`
  { id: 'made-good', ending: ['made-good'], level: 'nothing' },
  // `x || echo failed`, `ls f 2>/dev/null`, `! x`
  ...(Object.keys(POLICIES) as Intent[]).flatMap(rowsOf),
  // `timeout 5 pytest | tail` prints KeyboardInterrupt.
  { id: 'time-limit', evidence: ['interruption'], level: 'notice' },

  // `cat old.log; pytest | tail`
  { id: 'unsure-origin', origin: ['unsure'], level: 'notice' },
  // `pytest | grep passed` shows nothing, and pytest exited 1.
  { id: 'known-failure', intent: ['needed'], ending: ['failed'], blocksByCode: [true], level: 'block' },
  // `./migrate | tail` exits 3 without a word.
  { id: 'recorded-failure', evidence: ['status'], level: 'notice', raisable: true },
  // `ruff check | tail -1` prints a blank line, and there is no record.
  { id: 'missing-line', evidence: ['missing-line'], level: 'notice', raisable: true },
  // `pytest | head -5`
  { id: 'cut-short', evidence: ['cut-short'], level: 'notice', raisable: true },
  // A coverage gate fails, and pytest exits 0.
  { id: 'fails-with-zero', failsWithZero: [true], level: 'block' },
  // `./ci.sh | tail` shows "1 failed", and the script exited 0.
  { id: 'exited-zero', ending: ['ok'], level: 'notice' },
  { id: 'still-running', ending: ['running'], level: 'notice' },
  // `pytest | tail` shows "1 failed".
  { id: 'failure-with-line', ending: ['failed'], level: 'block' },
  { id: 'own-line', level: 'block' },
]

const FACTS = [
  'evidence',
  'origin',
  'ending',
  'intent',
  'failsWithZero',
  'saysAbsent',
  'blocksByCode',
  'hasResults',
] as const

function applies(row: Row, facts: Facts): boolean {
  return FACTS.every(fact => (row[fact] as readonly unknown[] | undefined)?.includes(facts[fact]) ?? true)
}

export const decide = (facts: Facts): Row => TABLE.find(row => applies(row, facts))!
