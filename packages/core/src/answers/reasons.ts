// Why an exit is explained, or is not. Each reason has an id, and its words are only here.
import type { Reason } from '../plugin/verdict.ts'
import { oneLine, quote } from '../text/text.ts'

const MAX_WORD_CHARS = 40
const MAX_LINE_CHARS = 120

/** `{step}` is the name of the step that it is about. `{word}` and `{line}` are other people's text. */
const WORDS = {
  'answer': 'exit {code} is a documented answer, and no step could have failed unseen (source: {text})',

  // There is nothing to explain.
  'running': 'the job is still running',
  'interrupted': 'the command was killed, timed out, aborted or denied',
  'errored': 'the tool reported an error',
  'no-exit-code': 'the tool reports no exit code',
  'exit-zero': 'the exit code is 0',
  'not-a-shell': 'this is not a shell command',
  'unreadable': '{text}',
  'no-answer': 'exit {code} is not a documented answer of any step that could have produced it',
  'command-differs': 'the extra rule for {line} has exit {code}, but no step is that command, with its flags',
  'ignored': 'the configuration ignores this command',

  // The command leaves room for a failure.
  'shell-altered': '{text}',
  'shadowed': '{step} is a function or an alias here',
  'negated': "the ! may have turned {step}'s success into a failure",
  'background': '{step} runs in the background',
  'ends-script': '{step} may have ended the script early',
  'empty-assignment': '{step} may have left an assignment without its value',
  'recorded-failure': '{step} exited {code}',
  'carries-on': '{step} exits 0 after an error inside it, and its errors are hidden',
  'fails-with-zero': '{step} can fail and still exit 0',
  'misread-argument': '{step} is given {text}',
  'no-pattern': '{step} was given no pattern',
  'unknown-value': '{step} is given {word}, which may be empty or hold a flag',
  'unproven-program': '{step} can fail without a word, and its status is unknown',
  'unproven-flag': 'we have not seen how {step} fails with {word}',
  'unproven-arguments': 'we have not seen how {step} fails with arguments like these',
  'unproven-setting': '{word} is set, which may change how {step} fails',
  'muted-wrapper': '{word} can fail without a word, so {step} may not have run',
  'may-have-timed-out': '{step} may have timed out unseen',
  'hidden-setup': 'a redirection or expansion for {step} could have failed with its error hidden',
  'hidden-errors': "{step}'s errors are hidden, so it may have failed",

  // The output shows a failure, or could hide one.
  'output-missing': 'some of the output is missing, and may have held an error',
  'stderr-line': 'stderr has {line}',
  'complaint': 'the output has {line}',
  'failure-line': 'the output has {line}, which may tell of a failure whatever the exit status',
  'stray-line': 'no step prints {line} when it gives that answer',
  'unlabelled-errors': 'a complaint from {step} could not be told from the rest of the output',
  'imitated-marker': 'the command could have printed the exit marker itself',
} as const

interface Details {
  step?: string
  code?: number
  word?: string
  line?: string
  text?: string
}

function wordsFor(name: keyof Details, details: Details): string {
  const value = String(details[name] ?? '')
  if (name === 'word') return oneLine(value, MAX_WORD_CHARS)
  return name === 'line' ? quote(value, MAX_LINE_CHARS) : value
}

export function because(id: keyof typeof WORDS, details: Details = {}): Reason {
  return { id, text: WORDS[id].replace(/\{(\w+)\}/g, (_, name: keyof Details) => wordsFor(name, details)) }
}
