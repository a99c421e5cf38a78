// What did the command mean to happen if a step fails? This is the one place that says so.
import { asksQuestion } from '../shell/flow.ts'
import { keptOf } from '../shell/output/filters.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import { isProducer } from '../shell/output/sources.ts'
import { isVisible, readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import {
  claimAfter,
  fallbackOf,
  guardsOnlyLooks,
  isFollowedByRemoval,
  isOutputKept,
  isStoppedLater,
  listsOptionalFiles,
} from './neighbours.ts'
import {
  describesItself,
  failsOnlyOnFiles,
  importsAndPrints,
  isLook,
  isQuestion,
  isWork,
  runsOwnScript,
  runsUntilStopped,
  surveysModules,
} from './purpose.ts'
import { readingOf } from './handling.ts'
import type { Reading } from './handling.ts'
import { triesOf, useOfStatus } from '../shell/status-use.ts'

export type Intent =
  /** The command takes it that the step worked. */
  | 'needed'
  /** It goes on whatever happens, and says nothing. */
  | 'ignored'
  /** It hides the step's complaints, so the program need not be installed. */
  | 'muted'
  /** The model gets to see how the step ended. */
  | 'shown'
  /** Another step does the work instead. */
  | 'replaced'
  /** It acts on the failure. */
  | 'tested'
  /** It wants the step to fail. */
  | 'asserted'
  /** Later steps deal with what the failure leaves. */
  | 'followed-up'
  | 'retried'
  /** It asks for a program's version or usage. */
  | 'about-itself'
  /** The same of the project's own script, where a crash is news. */
  | 'about-own-script'
  /** It finds out whether something is there, and either is fine. */
  | 'probe'
  /** The same, but nothing provides for a complaint. */
  | 'survey'
  /** It provides for "no match", and not for an error. */
  | 'query'
  /** It stops the step on purpose. */
  | 'stopped'
  /** It asks a checker for its findings, and not for a verdict. */
  | 'report-only'

type Case = [Intent, (reading: Reading) => boolean]

/** What the command itself says of the step. */
const STATED: Case[] = [
  // `! x`, `x; test $? -ne 0`, `x && echo BUG || echo rejected`
  ['asserted', isMeantToFail],
  // `! x | tail` is about tail's status, but the command has x's failure in mind.
  ['tested', ({ handling }) => handling === 'asserted'],
  // `git merge x; git merge --abort`
  ['followed-up', isFollowedUp],
  // `for i in 1 2 3; do x && break; done`, `curl --retry 3`
  ['retried', isRetried],
  // `ruff check --exit-zero`
  ['report-only', asksOnlyForReport],
  // `old --fast || new`, `cmp -s a b || cp a b`
  ['replaced', isDoneAnotherWay],
]

/** Ways of only looking for something that may not be there. None of them holds for a step that does work. */
const LOOKS: Case[] = [
  // `./cli.py --help 2>/dev/null`: only its usage shows that it did not crash.
  ['query', reading => describesOwnScript(reading) && reading.isMuted && !reading.isHandled],
  // `./cli.py --help`
  ['about-own-script', describesOwnScript],
  // `x --version`
  ['about-itself', ({ step, flow }) => describesItself(step, flow)],
  // `grep -r x src lib 2>/dev/null`, `grep x .env 2>/dev/null || echo "not set"`
  ['survey', searchesOptionalFiles],
  // `grep -r x src || echo none`
  ['needed', passesErrorAsAnswer],
  // `if grep -q x optional.conf 2>/dev/null` provides for a missing file twice over.
  ['probe', reading => isMutedFileSearch(reading) && reading.handling !== undefined],
  // `grep x f 2>/dev/null`, `grep x f || true`
  ['query', reading => isSearch(reading) && isGuarded(reading) && reading.onFailure === undefined],
  // `if jq -e .beta f; then …` provides for the answer, and goes on as well after an error.
  ['ignored', providesOnlyForAnswer],
  // `is-ready && x`, `x &>/dev/null && echo up`
  ['probe', ({ step, flow }) => isQuestion(step, flow) && !asksQuestion(step, flow)],
  // `git diff 2>/dev/null`, `cat f 2>/dev/null | wc -l`
  ['query', passesSilenceAsResult],
  // `ls f 2>/dev/null`, `cat f || echo none`, `rm f || true`
  ['probe', reading => isGuarded(reading) && isLook(reading.step, reading.flow)],
  // `python -c "import torch; print(torch.version.cuda)" 2>/dev/null`
  ['probe', ({ step, flow, isMuted }) => isMuted && importsAndPrints(step, flow)],
  // `cd frontend 2>/dev/null && ls`
  ['probe', ({ step, flow, isMuted }) => isMuted && guardsOnlyLooks(step, flow)],
  // `ls README.md docs`, `ls *.log`
  ['probe', ({ step, flow, isShown }) => !isShown && listsOptionalFiles(step, flow)],
]

/** What the command provides for a failure of any step. */
const PROVISIONS: Case[] = [
  // `x || echo 0`, `grep x f >out || echo none`
  ['needed', reading => makesUpValue(reading) || passesErrorAsAnswer(reading)],
  // `mv a b || echo skipped; rm -r drafts`
  ['ignored', ({ step, flow, handling }) => handling === 'reported' && isFollowedByRemoval(step, flow)],
  // `jq -e .beta f >out || ./enable`
  ['ignored', providesOnlyForAnswer],
  // `x && echo yes || echo no`
  ['shown', ({ onSuccess, onFailure }) => onSuccess !== undefined && onFailure !== undefined],
  // `if x; then …`, `x || echo failed`
  ['tested', ({ handling, isHandled }) => isHandled && handling !== 'ignored'],
  // `x; echo "exit=$?"`
  ['shown', ({ isShown }) => isShown],
  // `timeout 5 npm start`, `npm start & kill $!`
  ['stopped', ({ step, flow }) => runsUntilStopped(step, flow) || isStoppedLater(step, flow)],
  // `x 2>/dev/null`, if its output is not kept and nothing is said of it
  ['muted', ({ step, flow, isMuted }) => isMuted && !isOutputKept(step) && !claimAfter(step, flow)],
  // `x || true`. `x | tail || echo failed` never prints that for x, so it does no more.
  ['ignored', ({ handling }) => handling !== undefined],
  // `ls f; ls g`, `git stash drop; ls`
  ['survey', reading => looksAround(reading) && !isWork(reading.step, reading.flow)],
  // `python -c "import a"; python -c "import b"`: each "no" is a traceback.
  ['shown', ({ step, flow }) => surveysModules(step, flow) && keptOf(step, step.streams.stderr, flow) !== undefined],
]

const CASES = { work: [...STATED, ...PROVISIONS], other: [...STATED, ...LOOKS, ...PROVISIONS] }

/** The first case that applies decides. A step that none applies to is needed. */
export function intentOf(step: Step, flow: Flow): Intent {
  const reading = readingOf(step, flow)
  const cases = isWork(step, flow) ? CASES.work : CASES.other
  return cases.find(([, applies]) => applies(reading))?.[0] ?? 'needed'
}

function describesOwnScript({ step, flow }: Reading): boolean {
  return describesItself(step, flow) && runsOwnScript(step, flow)
}

const isSearch = ({ step }: Reading): boolean => step.invocation.program.searches === true

const isMutedFileSearch = (reading: Reading): boolean =>
  isSearch(reading) && reading.isMuted && failsOnlyOnFiles(reading.step)

const isGuarded = ({ handling, isMuted }: Reading): boolean => handling !== undefined || isMuted

function isMeantToFail({ flow, handling, isHandled, onSuccess, onFailure }: Reading): boolean {
  if (handling === 'asserted') return isHandled
  if (onSuccess === undefined || onFailure === undefined) return false
  const { wrong, expected } = flow.catalogue.phrases.messages
  return !wrong.test(onFailure) && (wrong.test(onSuccess) || expected.test(onFailure))
}

function isFollowedUp({ step, flow }: Reading): boolean {
  return step.invocation.program.madeGoodBy?.(flow.steps.slice(step.index + 1).map(each => each.invocation)) ?? false
}

function isRetried({ step, flow }: Reading): boolean {
  return triesOf(step, flow) !== undefined || hasFlag(step.invocation, step.invocation.program.errors?.retriesWith)
}

function asksOnlyForReport({ step, flow }: Reading): boolean {
  return step.invocation.args.some(({ value }) => flow.catalogue.phrases.asksForZero.test(value))
}

/** After a question, the fallback is for the answer. It makes good an error only if it goes on with the same operand. */
function isDoneAnotherWay({ step, flow, handling, isHandled }: Reading): boolean {
  if (handling !== 'replaced' || !isHandled) return false
  if (!asksQuestion(step, flow)) return true
  const fallback = fallbackOf(step, flow)?.text ?? ''
  return step.invocation.operands.some(operand => fallback.includes(operand))
}

/** The program has an answer, and nothing that gets its status speaks of trouble or shows the code. */
function providesOnlyForAnswer({ step, flow, handling, onFailure }: Reading): boolean {
  return handling !== undefined && onFailure === undefined && asksQuestion(step, flow) && !useOfStatus(step, flow)
}

function searchesOptionalFiles(reading: Reading): boolean {
  const { step, flow, onFailure } = reading
  const { files } = step.invocation
  if (!isMutedFileSearch(reading)) return false
  if (files.length > 1) return true
  // Not `grep -r x sorce`, and not `… || echo 0`.
  const isOneFile = /\.\w|file$/i.test(files[0] ?? '')
  return isOneFile && onFailure !== undefined && !flow.catalogue.phrases.messages.value.test(onFailure)
}

/** The fallback's words are true only of the program's answer. */
function passesErrorAsAnswer({ step, flow, onFailure }: Reading): boolean {
  return onFailure !== undefined && !flow.catalogue.phrases.trouble.test(onFailure) && asksQuestion(step, flow)
}

function makesUpValue({ step, flow, onFailure }: Reading): boolean {
  return onFailure !== undefined && isProducer(step, flow) && flow.catalogue.phrases.messages.value.test(onFailure)
}

/** No output reads as "no changes", or is counted as 0. */
function passesSilenceAsResult({ step, handling, isMuted }: Reading): boolean {
  const { output } = step.invocation.program
  if (!isMuted || handling) return false
  const isCounted = readersOf(step).some(reader => reader.invocation.program.output?.neverEmpty)
  return output?.emptyIsAnswer === true || (output?.kind === 'stored' && isCounted)
}

function looksAround({ step }: Reading): boolean {
  const { output, mayHaveNothingToDo } = step.invocation.program
  const isInList = step.position.discards[0] === 'sequence' && isVisible(step.streams.stderr)
  return isInList && (output?.kind === 'facts' || mayHaveNothingToDo === true)
}
