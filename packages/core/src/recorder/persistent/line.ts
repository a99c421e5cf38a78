// What is typed around the harness's own line, which is
//
//     printf '%s\n' START; eval -- $'COMMAND'; __dsh_persistent_bash_status=$?; printf '%s%s\n' END "$…"
//
// The model gets only what is printed between START and END, so the shell reports after END, in an escape sequence that
// the harness drops from the scrollback. Our text has no `!`, which an interactive bash would expand, and no line break,
// which would print a prompt.
//
// All state is in one array, which `set -a` cannot export.
//   __dsh   0: the command's $_   1: its $? and the number of its codes   2: those codes   3: the next command's start
//           4: the status to end with   5 on: two words for each record

/** An operating system command that no terminal knows. */
export const REPORT_START = '\x1B]7779;'
export const FIRST_RECORD = 5
export const MAX_RECORDS = 400
/** The key of the closing line's record. */
export const END_KEY = '__dsh[4'

/** A line between the parts of a report. */
export const DIVIDER = '='

const SET_UP = 'stty -echo\r'
const CALL = /^(printf '%s\\n' (\$'[\w-]+')); eval -- (.*)(; __dsh_persistent_bash_status=\$\?; printf [^;]*)\r$/s
/** The terminal takes these for keys, and readline completes a word at a tab. */
// oxlint-disable-next-line no-control-regex
const KEYS = /[\0-\x08\x0A-\x1F\x7F]|\$'\t/

/** One of the harness's lines, in parts. */
export interface Line {
  /** All of it, without the return key. */
  text: string
  call?: { printStart: string; startMarker: string; quotedCommand: string; rest: string }
}

export interface Additions {
  /** By this, the line's report is told from any text that looks like one. */
  id: string
  /** Where to put the harness's own line into the history, in place of ours. */
  history: 'first' | 'after the start' | 'off'
  /** `wary` is for a command that runs code which we have not read. */
  recorder: 'flat' | 'wary' | 'off'
}

const oneLine = (text: string): string => text.replace(/ *\n\s*/g, ' ').trim()

/** As the harness quotes a command. */
export const quoted = (text: string): string =>
  `$'${text.replace(/[\\']/g, '\\$&').replaceAll('\r', '\\r').replaceAll('\n', '\\n')}'`

/** History expansion may miscount the quotes in `$'…\'…'`, which could expose a `!`. So this has neither. */
function quotedInHex(text: string): string {
  const bytes = Buffer.from(text).toString('latin1')
  return `$'${bytes.replace(/[^ #-&(-[\]-~]/g, byte => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`)}'`
}

/** Beside somebody else's trap, ours would change the status that a bare `exit` returns there. */
const STAND_DOWN = `[[ -z $(builtin trap -p EXIT ERR RETURN HUP INT QUIT TERM ALRM USR1 USR2) ]] || builtin trap - DEBUG;`

/**
 * It takes itself off, so that a trap which a sourced file has set in its place stays.
 * An interrupt drops the rest of the typed line. The next thing to run is then the harness's prompt, and it tidies up there.
 */
const trapFor = (isWary: boolean): string =>
  oneLine(`
    { __dsh[0]=$_ __dsh[1]="$? \${#PIPESTATUS[@]}" __dsh[2]=\${PIPESTATUS[@]} __dsh[3]=\${BASH_COMMAND:0:24};
      __dsh+=("\${__dsh[1]} \${__dsh[2]}" "\${__dsh[3]%%[^[:alnum:]_./[(+-]*}"); ${isWary ? STAND_DOWN : ''}
      case \${#__dsh[@]}:\${__dsh[3]} in
        *"]133;D;"*) builtin trap - DEBUG; builtin unset __dsh;;
        *:__dsh[[]*|*:__dsh_p*|${FIRST_RECORD + 2 * MAX_RECORDS}:*) builtin trap - DEBUG;;
      esac;
      builtin : "\${__dsh-}"; } 2>/dev/null`)

/**
 * PIPESTATUS is always empty in a bash that starts with PROMPT_COMMAND set, as this one does. `PIPESTATUS= eval` makes
 * another that lasts only for the command, and this makes it an array. The `:` makes the first record, and restores `$_`.
 */
function openingFor(startMarker: string, isWary: boolean): string {
  const arm = `builtin trap -- '${trapFor(isWary)}' DEBUG`
  const text = `PIPESTATUS=(0); __dsh=(0 0 0 0 0); ${arm}; __dsh_start= builtin : ${startMarker}; `
  return `'${text.replaceAll("'", "'\\''")}'`
}

/**
 * `eval` overwrites PIPESTATUS as it returns, so `a | tail` needs one more line inside it, for the trap to fire on.
 * The line ends with the status that it found. `&&` keeps that from `set -e` and from an ERR trap.
 */
const CLOSING = quoted(
  '\n' +
    oneLine(`
    { __dsh[4]=$?; __dsh_end() { builtin unset -f __dsh_end; builtin return "\${__dsh[4]}"; };
      __dsh_end && builtin :; } &>/dev/null`),
)

/**
 * Its parts are the id, the status, the version and the options; the records; the functions and aliases; the jobs; and
 * the traps, whose text could end it early. It comes last, so that it cannot change when bash announces a job that has
 * ended. After `exec >file` there is no terminal to report to.
 */
function reportFor(id: string, hasRecords: boolean): string {
  const state = `${id} \${__dsh_persistent_bash_status-0} $BASH_VERSINFO.\${BASH_VERSINFO[1]} $SHELLOPTS`
  return oneLine(`
    { [[ -t 1 ]] && { builtin printf '\\033]7779;';
      builtin printf '%s\\n' "${state}" ${hasRecords ? `"\${__dsh[@]:${FIRST_RECORD}}"` : ''} ${DIVIDER};
      builtin compgen -a -A function || builtin :; builtin echo ${DIVIDER}; builtin jobs -p; builtin trap -p;
      builtin printf '\\007'; }; builtin unset __dsh; } 2>/dev/null`)
}

/** Undefined unless it is in a form of the harness's that we know. */
export function readLine(typed: string): Line | undefined {
  const text = typed.slice(0, -1)
  if (typed === SET_UP) return { text }
  const [, printStart, startMarker, quotedCommand, rest] = CALL.exec(typed) ?? []
  if (!printStart || KEYS.test(text)) return undefined
  return { text, call: { printStart, startMarker: startMarker!, quotedCommand: quotedCommand!, rest: rest! } }
}

/** What to type in its place. */
export function amendLine({ text, call }: Line, { id, history, recorder }: Additions): string {
  const remember = `builtin history -s -- ${quotedInHex(text)}`
  // An interrupt may have left the array behind. And after an unfinished command, bash takes no `{` as a line's first word.
  const first = history === 'first' ? `builtin unset __dsh; { ${remember}; } 2>/dev/null; ` : ''
  const report = reportFor(id, recorder !== 'off')
  if (!call) return `${first}${text}; ${report}\r`

  const { printStart, startMarker, quotedCommand, rest } = call
  const later = history === 'after the start' ? `{ ${remember}; builtin : ${startMarker}; } 2>/dev/null; ` : ''
  const script = `${openingFor(startMarker, recorder === 'wary')}${quotedCommand}${CLOSING}`
  const run = recorder === 'off' ? `eval -- ${quotedCommand}` : `PIPESTATUS= eval -- ${script}`
  return `${first}${printStart}; ${later}${run}${rest}; ${report}\r`
}
