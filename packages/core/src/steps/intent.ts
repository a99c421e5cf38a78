// What did the command mean to happen if a step fails? This is the one place that says so.
import { asksQuestion, suggests } from '../shell/flow.ts'
import { keptOf } from '../shell/output/filters.ts'
import { hasFlag } from '../shell/programs/flags.ts'
import { isProducer } from '../shell/output/sources.ts'
import { isVisible, readersOf } from '../shell/step.ts'
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import {
  bothMessages,
  claimsSuccess,
  fallbackMessage,
  guardsOnlyLooks,
  isFollowedByRemoval,
  isStoppedLater,
  listsOptionalFiles,
  statusIsShown,
} from './neighbours.ts'
import type { Messages } from './neighbours.ts'
import {
  describesItself,
  failsOnlyOnFiles,
  importsAndPrints,
  isLook,
  isQuestion,
  runsOwnScript,
  runsUntilStopped,
  silenceIsAnswer,
  surveysModules,
} from './purpose.ts'

export type Intent =
  /** `x | tail`, `x; y`: the command takes it that x worked. */
  | 'needed'
  /** `x || true` */
  | 'ignored'
  /** `x 2>/dev/null`, with no claim after it that x worked */
  | 'muted'
  /** `x || echo failed` */
  | 'reported'
  /** `grep -r x src || echo none`, `x || echo 0`: after an error, the fallback makes up a result. */
  | 'defaulted'
  /** `x; echo "exit=$?"`, `x && echo yes || echo no` */
  | 'shown'
  /** `x || y` */
  | 'replaced'
  /** `if x; then …` */
  | 'tested'
  /** `! x`, `x; test $? -ne 0`, `x && echo BUG || echo rejected` */
  | 'asserted'
  /** `git merge x; git merge --abort`: later steps deal with what its failure leaves. */
  | 'followed-up'
  /** `for i in 1 2 3; do x && break; done`, `curl --retry 3` */
  | 'retried'
  /** `x --version`, `x --help` */
  | 'about-itself'
  /** `./cli.py --help`: the same of the project's own script, where a crash is news. */
  | 'about-own-script'
  /** `tickets list 2>/dev/null`: the program may not be there, but its silence reads as an empty list. */
  | 'listing'
  /** `ls f 2>/dev/null`, `cat f || echo none`: it finds out whether something is there, and either is fine. */
  | 'probe'
  /** `ls f; ls g`: the same, but nothing provides for a complaint. */
  | 'survey'
  /** `python -c "import a"; python -c "import b"`: a survey whose "no" is a traceback. */
  | 'imports'
  /** `grep x f 2>/dev/null`, `grep x f || true`: the command provides for "no match", and not for an error. */
  | 'query'
  /** `timeout 5 npm start`, `npm start & kill $!` */
  | 'stopped'
  /** `ruff check --exit-zero` */
  | 'report-only'

/** In `x || y` the fallback gets x's status. In `x | tail || y` it gets tail's. */
function handlerGetsStatus(step: Step, flow: Flow): boolean {
  const { discards, handling } = step.position
  if (handling === 'asserted') return !discards.includes('pipe')
  const first = discards.find(discard => discard !== 'substitution')
  return first === 'condition' || first === 'fallback' || first === 'negation' || statusIsShown(step, flow)
}

/** `x 2>/dev/null`, `grep -s` */
export function isMuted({ invocation, streams }: Step): boolean {
  const { searches, errors } = invocation.program
  return streams.stderr.to === 'nowhere' || (searches === true && hasFlag(invocation, errors?.hiddenBy))
}

function isRetried({ invocation, position }: Step): boolean {
  return position.tries !== undefined || hasFlag(invocation, invocation.program.errors?.retriesWith)
}

function isFollowedUp({ invocation, index }: Step, { steps }: Flow): boolean {
  const later = (): Step['invocation'][] => steps.slice(index + 1).map(step => step.invocation)
  return invocation.program.madeGoodBy?.(later()) ?? false
}

/** `x && echo BUG || echo rejected`, or `x && echo accepted || echo "refused, as expected"` */
function callsSuccessWrong({ onSuccess, onFailure }: Messages, { catalogue }: Flow): boolean {
  const { wrong, expected } = catalogue.phrases.messages
  return !wrong.test(onFailure) && (wrong.test(onSuccess) || expected.test(onFailure))
}

function asksOnlyForReport({ invocation }: Step, { catalogue }: Flow): boolean {
  return invocation.args.some(({ value }) => catalogue.phrases.asksForZero.test(value))
}

/** `cat f 2>/dev/null | wc -l` prints 0 for a file that is missing. */
function isCounted(step: Step): boolean {
  const displays = step.invocation.program.output?.kind === 'stored'
  return displays && readersOf(step).some(reader => reader.invocation.program.output?.neverEmpty)
}

/** `x || echo 0`, or `pgrep x || echo none`, whose words are true only of the program's answer. */
function makesUpResult(step: Step, flow: Flow): boolean {
  const { trouble, messages } = flow.catalogue.phrases
  const message = step.position.handling === 'reported' ? fallbackMessage(step, flow) : undefined
  if (message === undefined || trouble.test(message) || !handlerGetsStatus(step, flow)) return false
  return asksQuestion(step, flow) || (isProducer(step, flow) && messages.value.test(message))
}

/** A muted search of places that may not all be there. */
function searchesOptionalFiles(step: Step, flow: Flow): boolean {
  const { files } = step.invocation
  if (!isMuted(step) || !failsOnlyOnFiles(step)) return false
  // `grep -r x src lib 2>/dev/null`
  if (files.length > 1) return true
  // `grep x .env 2>/dev/null || echo "not set"`, but not `grep -r x sorce` and not `… || echo 0`
  const message = step.position.handling === 'reported' ? fallbackMessage(step, flow) : undefined
  const isOneFile = /\.\w|file$/i.test(files[0] ?? '')
  return isOneFile && message !== undefined && !flow.catalogue.phrases.messages.value.test(message)
}

function intentOfSearch(step: Step, flow: Flow): Intent {
  if (searchesOptionalFiles(step, flow)) return 'survey'
  if (makesUpResult(step, flow)) return 'defaulted'
  // `if grep -q x optional.conf 2>/dev/null` provides for errors twice over.
  return step.position.handling && isMuted(step) ? 'probe' : 'query'
}

/** For a step whose failure the command mutes or handles. Undefined for one that does work. */
function intentOfGuardedLook(step: Step, flow: Flow): Intent | undefined {
  const { handling } = step.position
  if (handling === 'replaced' && handlerGetsStatus(step, flow)) return undefined
  if (step.invocation.program.searches) return intentOfSearch(step, flow)
  if (asksQuestion(step, flow) && makesUpResult(step, flow)) return 'defaulted'
  if (!handling && (silenceIsAnswer(step) || isCounted(step))) return 'query'
  if (isLook(step, flow)) return 'probe'
  if (!isMuted(step)) return undefined
  // `python -c "import torch; print(torch.version.cuda)" 2>/dev/null`, `cd frontend 2>/dev/null && ls`
  if (importsAndPrints(step, flow) || (!isProducer(step, flow) && guardsOnlyLooks(step, flow))) return 'probe'
  // `tickets list 2>/dev/null | head`
  return !handling && step.streams.stdout.to !== 'file' && suggests(step, 'reading', flow) ? 'listing' : undefined
}

/** `ls f; ls g`, `git stash drop; ls` */
function looksAround(step: Step): boolean {
  const { output, mayHaveNothingToDo } = step.invocation.program
  const isInList = step.position.discards[0] === 'sequence' && isVisible(step.streams.stderr)
  return isInList && (output?.kind === 'facts' || mayHaveNothingToDo === true)
}

export function intentOf(step: Step, flow: Flow): Intent {
  const { handling } = step.position
  const isHandled = handling !== undefined && handlerGetsStatus(step, flow)
  // `! x | tail` is about tail's status, but the command has x's failure in mind.
  if (handling === 'asserted') return isHandled ? 'asserted' : 'tested'
  const messages = handling === 'reported' && isHandled ? bothMessages(step, flow) : undefined
  if (messages && callsSuccessWrong(messages, flow)) return 'asserted'
  if (describesItself(step, flow)) return runsOwnScript(step) ? 'about-own-script' : 'about-itself'
  if (isFollowedUp(step, flow)) return 'followed-up'
  if (isRetried(step)) return 'retried'
  if (asksOnlyForReport(step, flow)) return 'report-only'
  if (isQuestion(step, flow)) return 'probe'

  const guarded = handling || isMuted(step) ? intentOfGuardedLook(step, flow) : undefined
  if (guarded) return guarded
  if (makesUpResult(step, flow)) return 'defaulted'
  if (handling === 'reported' && isFollowedByRemoval(step, flow)) return 'ignored'
  if (messages) return 'shown'
  if (isHandled && handling !== 'ignored') return handling
  if (statusIsShown(step, flow)) return 'shown'
  if (runsUntilStopped(step, flow) || isStoppedLater(step, flow)) return 'stopped'
  if (isMuted(step) && !claimsSuccess(step, flow)) return 'muted'
  // `x | tail || echo failed` never prints that for x, so it does no more than `|| true`.
  if (handling) return 'ignored'
  if (listsOptionalFiles(step, flow)) return 'probe'
  if (surveysModules(step, flow) && keptOf(step, step.streams.stderr, flow)) return 'imports'
  return looksAround(step) ? 'survey' : 'needed'
}
