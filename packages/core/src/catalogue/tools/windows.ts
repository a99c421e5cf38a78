// Windows' own programs. None of them was run: the facts are from Microsoft's command reference and users' reports.
import type { ListedAnswer } from '../../answers/rule.ts'
import type { CodeMeanings, FailureRule } from '../../failures/rule.ts'
import type { Program, Syntax } from '../../shell/programs/program.ts'
import { hasOperand, isGiven, labelled, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const SLASH: Syntax = { style: 'slash' }
/** With `/s`, findstr takes a folder that does not exist for one without files. */
const isInThisFolder = (file: string): boolean => !/[\\/]/.test(file.replace(/^\.[\\/]/, ''))
/** A row of robocopy's summary, in any language: total, copied, skipped, mismatch, FAILED, extras. */
const row = (failed: string): string =>
  String.raw` {1,8}[^\s:\d]{1,12} ?:(?: {1,12}\d{1,10}){4} {1,12}${failed} {1,12}\d{1,10}`
const ROBOCOPY_ERROR = /^\d{4}\/\d\d\/\d\d [\d:]{8} \S{1,12} \d{1,5} \(0x[\dA-F]{8}\)/
const ROBOCOPY_FAILED = new RegExp(`^${row(String.raw`[1-9]\d{0,9}`)}$`)
/** Git Bash turns `/E` into `E:/`. */
const ROBOCOPY_REFUSED = /^(?:ERROR : (?:Invalid Parameter #\d|No \w{1,11} Directory Specified)|错误: 无效参数 #\d)/
const ROBOCOPY_TROUBLE = new RegExp(`${ROBOCOPY_REFUSED.source}|${ROBOCOPY_ERROR.source}|${ROBOCOPY_FAILED.source}`)
/** The rows for folders and for files, with nothing FAILED. */
const ROBOCOPY_CLEAN = new RegExp(String.raw`^${row('0')}\r?\n${row('0')}\r?$`, 'm')
const NOT_RUN = 'not run, as it needs Windows'
/** The last form is the Chinese one, in the console's code page. */
const WHERE_INFO = /^(?:INFO|信息|\uFFFD\uFFFDϢ): /

export const programs: Program[] = [
  {
    names: ['cmd'],
    syntax: SLASH,
    errors: { provenFlags: words('/d /s') },
    wraps: { start: { after: ['/c', '//c'] }, ownFailure: 'visible', script: 'words', language: 'cmd' },
  },
  {
    names: ['findstr'],
    syntax: { style: 'slash', valueFlags: ['/c', '/g'], scriptFlags: ['/c', '/g'], needsScriptUnless: [] },
    output: { kind: 'stored' },
    errors: {
      ...labelled('/b /c /e /i /l /m /n /o /p /r /s /v /x'),
      provenIf: use => !use.flags.has('/s') || use.files.every(isInThisFolder),
    },
    searches: true,
  },
  {
    names: ['find.exe'],
    syntax: { style: 'slash', scriptFlags: [] },
    output: { kind: 'stored' },
    searches: true,
  },
  {
    names: ['where.exe', 'where'],
    syntax: SLASH,
    output: { kind: 'facts', neverEmpty: true },
    errors: { provenFlags: ['/q'] },
  },
  {
    names: ['fc.exe'],
    syntax: SLASH,
    output: { kind: 'stored' },
    errors: labelled('/a /b /c /l /n /t /u /w'),
    searches: true,
  },
  {
    names: ['robocopy'],
    syntax: SLASH,
    errors: {
      unlabelled: ROBOCOPY_TROUBLE,
      provenFlags: words(
        `/e /s /z /j /l /mir /purge /mov /move /r /w /mt /xd /xf /xo /xj /copy /dcopy /nfl /ndl /njh /njs /np /nc /ns`,
      ),
    },
  },
  { names: ['tasklist'], syntax: SLASH, output: { kind: 'facts' }, errors: labelled('/fi /fo /nh /svc /v') },
  { names: ['ipconfig'], syntax: SLASH, output: { kind: 'facts' }, errors: labelled('/all') },
  { names: ['taskkill'], syntax: SLASH, output: { kind: 'progress' }, mayHaveNothingToDo: true },
  { names: ['timeout.exe', 'chcp'], syntax: SLASH, output: { kind: 'progress' } },
]

export const failures: FailureRule[] = [
  {
    id: 'robocopy-failed',
    action: 'error',
    kind: 'summary',
    programs: ['robocopy'],
    only: 'programs',
    message: 'Not every file was copied.',
    source: `robocopy's reference and users' reports; ${NOT_RUN}`,
    // An error that a retry overcame leaves a clean summary.
    lines: [
      { cues: ['ERROR : ', '错误: 无效参数'], pattern: ROBOCOPY_REFUSED },
      { cues: [' (0x'], pattern: ROBOCOPY_ERROR },
      { cues: [': '], pattern: ROBOCOPY_FAILED },
    ],
    when: { command: /robocopy/i, notOutput: ROBOCOPY_CLEAN },
  },
]

export const answers: ListedAnswer[] = [
  {
    id: 'findstr',
    commands: ['findstr'],
    codes: [1],
    reason: 'no matching lines',
    when: ({ invocation, streams }) => invocation.files.length > 0 || streams.stdin.from !== 'nothing',
    printsNothing: true,
    printsOnSuccess: true,
    printsInput: true,
    widenedBy: ['/v', '/g'],
    reasonFor: ({ invocation }) => (invocation.flags.has('/v') ? 'no lines left after /v' : undefined),
    source: `findstr's reference; a missing file also exits 1; ${NOT_RUN}`,
  },
  {
    id: 'where',
    commands: ['where.exe', 'where'],
    codes: [1],
    reason: 'not found',
    when: step => hasOperand(step) && !isGiven(/:/)(step),
    errors: 'none',
    printsOnSuccess: true,
    muteWith: ['/q'],
    harmless: WHERE_INFO,
    source: `where /?; ${NOT_RUN}`,
  },
  {
    id: 'fc',
    commands: ['fc.exe'],
    codes: [1],
    reason: 'inputs differ',
    errors: 'distinct',
    proof: /^(?:\*{5} |[\dA-F]{8,16}: [\dA-F]{2} [\dA-F]{2}\r?$)/m,
    source: `fc's reference, "Exit codes"; ${NOT_RUN}`,
  },
  {
    id: 'robocopy',
    commands: ['robocopy'],
    codes: [1, 2, 3, 4, 5, 6, 7],
    reason: 'no copy failed; below 8 the code tells of copied, extra or mismatched files',
    errors: 'distinct',
    proof: ROBOCOPY_CLEAN,
    source: `robocopy's reference, "Exit (return) codes"; ${NOT_RUN}`,
  },
  { commands: ['find.exe'], codes: [1] },
]

export const meanings: CodeMeanings[] = [
  {
    commands: ['robocopy'],
    codes: {
      8: 'some files could not be copied',
      9: 'some files could not be copied',
      10: 'some files could not be copied',
      11: 'some files could not be copied',
      12: 'some files could not be copied',
      13: 'some files could not be copied',
      14: 'some files could not be copied',
      15: 'some files could not be copied',
      16: 'fatal error, nothing copied',
    },
    source: "robocopy's reference, Exit codes; not run",
  },
  {
    commands: ['msiexec'],
    codes: {
      1602: 'cancelled',
      1603: 'fatal error during the install',
      1605: 'the product is not installed',
      1618: 'another install is running',
      1619: 'the package could not be opened',
      1620: 'not a valid package',
      1625: 'forbidden by policy',
      1633: 'wrong platform',
      1638: 'another version is installed',
      1639: 'bad usage',
      1641: 'installed, and restarting',
      3010: 'installed; a restart is needed',
    },
    source: "Windows Installer's reference, Error codes; not run",
  },
]

export const examples: Examples = {
  programs: {
    'cmd,findstr,where.exe,where,fc.exe,robocopy,tasklist,ipconfig': {
      notRun: "they need Windows; the facts are from Microsoft's command reference",
    },
  },
  answers: {
    findstr: { recorded: { command: 'findstr /i zz a.txt', stdout: '', error: [1, 'FINDSTR: Cannot open a.txt\r\n'] } },
    where: {
      recorded: {
        command: 'where.exe nosuchprogram',
        stdout: '',
        error: [2, 'ERROR: Invalid pattern is specified in "path:pattern".\r\n'],
      },
    },
    fc: {
      recorded: {
        command: 'fc.exe a.txt b.txt',
        stdout: '***** a.txt\r\nalpha\r\n***** B.TXT\r\nbeta\r\n*****\r\n',
        error: [2, 'FC: cannot open B.TXT - No such file or folder\r\n'],
      },
    },
    robocopy: {
      recorded: {
        command: 'robocopy site out /E',
        stdout: '    Dirs :  1  0  1  0  0  0\r\n   Files :  1  1  0  0  0  0\r\n',
        error: [16, ''],
      },
    },
  },
  failures: {
    'robocopy-failed': {
      hits: [
        { command: 'robocopy site out /E /MOVE; rm -rf site', stdout: ['', 'ERROR : Invalid Parameter #3 : "E:/"'] },
        { command: 'robocopy site out /E | tail -20', stdout: ['', '错误: 无效参数 #3:“E:/”'] },
        {
          tool: 'pwsh',
          command: 'robocopy site out /E; "copied"',
          stdout: ['2026/01/05 10:12:01 ERROR 2 (0x00000002) Accessing Source Directory C:\\app\\site\\', 'copied'],
        },
        {
          tool: 'pwsh',
          command: 'robocopy site out /E /R:0; "copied"',
          stdout: ['    Dirs :  1  0  1  0  0  0', '   Files :  2  1  0  0  1  0', 'copied'],
        },
      ],
      misses: [
        {
          why: 'nothing failed',
          tool: 'pwsh',
          command: 'robocopy site out /E; "copied"',
          stdout: ['    Dirs :  1  0  1  0  0  0', '   Files :  2  2  0  0  0  0', 'copied'],
        },
      ],
    },
  },
}
