// Wording that many programs share. Translations are from the message catalogues of glibc 2.36 and git 2.39.
import type { Phrases } from '../../shell/programs/catalogue.ts'

export const NO_SUCH_FILE: string[] = [
  'No such file or directory',
  'no such file or directory',
  '没有那个文件或目录',
  '沒有此一檔案或目錄',
  'そのようなファイルやディレクトリはありません',
  '그런 파일이나 디렉터리가 없습니다',
  'Datei oder Verzeichnis nicht gefunden',
  'Aucun fichier ou dossier de ce type',
  'No existe el fichero o el directorio',
  'Arquivo ou diretório inexistente',
  'Нет такого файла или каталога',
  // Windows, from its list of system error codes.
  'The system cannot find the path specified',
  'The system cannot find the file specified',
  '系统找不到指定的路径',
  '系统找不到指定的文件',
]
export const PERMISSION_DENIED: string[] = [
  'Permission denied',
  'permission denied',
  '权限不够',
  '拒絕不符權限的操作',
  '許可がありません',
  '허가 거부',
  'Keine Berechtigung',
  'Permission non accordée',
  'Permiso denegado',
  'Permissão negada',
  'Отказано в доступе',
  'Access is denied',
  '拒绝访问',
]

export const READ_ONLY: string[] = [
  'Read-only file system',
  'read-only file system',
  '只读文件系统',
  'Dateisystem ist nur lesbar',
  'accessible en lecture seulement',
]

/** git's `fatal` and `error`. */
export const COMPLAINT_WORDS: string[] = [
  'fatal',
  'error',
  '致命错误',
  '错误',
  '致命錯誤',
  '錯誤',
  'Schwerwiegend',
  'Fehler',
  'erreur',
  'ödesdigert',
  'fel',
  'onulmaz',
  'hata',
  'kesalahan',
  'фатална грешка',
  'грешка',
]

const TROUBLE_WORDS = `error|fatal|cannot|can't|could not|couldn't|unable to|failed|invalid|illegal|unexpected|unterminated|unmatched|missing|unknown|extra characters|not a valid|not a directory|no such|not allowed|not permitted|refused|timed out|read-only file system|trailing backslash`

/** Regex source for the words with which a line says that something went wrong. */
export const TROUBLE: string = String.raw`(?:(?<![\w/-])(?:${TROUBLE_WORDS})(?![\w/-])|错误|无法|失败|无效|未终止|不匹配|未知|缺少|fehler|erreur|エラー|ошибка)`

/** One of these as a word of a name, such as the `test` of `run-test.sh` or `test:unit`. */
const namePart = (parts: string): RegExp => new RegExp(`(?<![a-z])(?:${parts})(?![a-z])`, 'i')

export const PHRASES: Phrases = {
  fileErrors: [...NO_SUCH_FILE, ...PERMISSION_DENIED, 'Is a directory', 'Not a directory'],
  complaintWords: COMPLAINT_WORDS,
  trouble: new RegExp(TROUBLE, 'i'),
  brokenPipe:
    /[Bb]roken ?[Pp]ipe|\bEPIPE\b|signal 13\b|\bSIGPIPE\b|curl: \(23\)|(?:Error|错误|code|status) 141\b|断开的管道/,
  denials: [READ_ONLY, PERMISSION_DENIED].map(group => group.map(phrase => phrase.toLowerCase())),
  // ssh's and a database's refusals are not about a file, and a shell's of a script is about its mode.
  notSandbox: /denied(?: \(publickey|, please try| for | to )|line \d{1,6}: \.\/\S{1,200}: permission denied/,
  interrupted:
    /KeyboardInterrupt|CancelledError|\bSIG(?:INT|TERM|KILL)\b|Terminated|Interrupt\b|Killed|\b(?:code|status|Error) (?:13[07]|143)\b|signal: /,
  harmlessSetting:
    /^(?:LC_\w+|LANG|LANGUAGE|TZ|TERM|COLUMNS|CI|NO_COLOR|FORCE_COLOR|IFS|PATH|PYTHON(?:UTF8|IOENCODING|UNBUFFERED))=|^(?:GIT_|GH_)?PAGER=(?:cat)?$/,
  asksForZero: /^--(?:exit-zero|issues-exit-code=0|exit-code=0|no-fail|soft-fail|ignore-errors-on-exit)$/,
  versionByV:
    /^(?:node|npm|npx|pnpm|yarn|bun|deno|tsc|eslint|prettier|python|pip|uv|ruby|gem|bundle|rails|php|composer|perl|lua|gcc|g\+\+|cc|clang|rustc|cargo|make|mvn|gradle|docker|podman|terraform|nginx|ssh|tmux|psql|mysql|redis-cli|redis-server|zip|unzip|brew|conda|git|curl|wget)$/,
  usageAlone:
    /^(?:git|go|cargo|rustup|pip|uv|docker|kubectl|helm|gh|terraform|dotnet|npm|pnpm|conda|zip|unzip|tar|ssh|curl|wget|java|javac)$/,
  listsFiles: /^(?:ls|get-childitem|get-item|stat|tree)$/,
  stopsProcesses: /^(?:kill|pkill|killall|fuser|stop-process|taskkill)$/,
  removesFiles: /^(?:rm|remove-item|git rm|git clean)$/,
  messages: {
    heading: /^(?:-\w{1,2} )?(?:\\n)?[-=#*_[(<>~─━【]|[:：] ?(?:\$|$)|^\s{0,80}$/,
    end: /^\W{0,4}(?:all )?(?:done|finished|complete\w?|end|[\w ]{0,30}(?:check|search|list|look|scann)(?:ed|(?:ing)? (?:done|complete\w?))|完成|结束)\W{0,4}$/i,
    success:
      /(?<![a-z])(?:done|ok|okay|success\w{0,6}|complete\w?|finished|built|written|ready|valid|[a-z]{2,20}(?<!check|search|list|look|test|fail)ed|up to date)(?![a-z])|完成|成功|已|✓|✅/i,
    wrong:
      /\b(?:BUG|BAD|WRONG|FAIL(?:ED)?|ERROR|[Uu]nexpected\w{0,2}|UNEXPECTED\w{0,2}|[Ss]hould(?: have| not|n't))\b|不应|意外/,
    expected: /\b(?:(?:as )?expected|correctly|properly|good|holds)\b|^(?:ok|pass)\b|符合预期|如预期|正确/i,
    value: /^(?:-n )?(?:-?\d{1,10}|\[\]|\{\}|null|false|)$/,
  },
  tests: {
    casePassed: /^\s{0,16}(?:ok\b|PASS(?:ED)?\b|[✓✔√]|\[(?:ok|OK|PASS)\])/,
    allPassed:
      /^.{0,60}(?:\b[1-9]\d{0,6} \w{1,12}, 0 fail|\b[Aa]ll (?:\d{1,7} )?(?:\w{1,12} )?(?:passed|as expected)|全部通过|通过.{0,12}\b0 ?个?失败)/,
  },
  underway:
    /^[.sxu]{1,200}(?: {1,200}\[ {1,2}\d{1,2}%\])?$|^\S{1,300}::\S{1,300}(?: (?:PASSED|SKIPPED|XFAIL) {1,200}\[ {1,2}\d{1,2}%\])?$|^\S{1,300}\.py(?: [.sxu]{1,200})?(?: {1,200}\[ {1,2}\d{1,2}%\])?$|^collect(?:ing|ed \d)|^=== (?:RUN|CONT|PAUSE) |^ {0,16}--- PASS: |^test \S{1,300} (?:\.\.\.(?: ok)?|has been running .{1,40})$|^running [1-9]\d{0,6} tests?$|^ {0,8}(?:Compiling|Building|Downloading) \S|^ ?RUN {1,2}v\d|^test\w{0,200} \([\w.]{1,300}\) \.\.\./,
  sourceFile: /\.(?:[cm]?[jt]sx?|py|go|rs|[ch](?:pp|c)?|java|kt|cs|rb|php|sh|css|html|toml|ya?ml|mod|lock)$/,
  decoratingFlags: ['-n', '-c', '-l', '-q'],
  suggests: {
    tests: namePart('tests?|specs?|e2e'),
    checks: namePart('lint|check|typecheck|types|tsc|fmt|format|vet'),
    builds: namePart('build|compile|bundle'),
    logs: /^[\w-]{0,30}(?<![a-z])(?:logs?|logging)(?![a-z])[\w-]{0,30}$/,
    server: namePart('serve|server|dev|start|watch|preview|daemon|uvicorn|runserver'),
    tidying:
      /^(?:rm|rmi|remove|delete|del|clean|cleanup|stop|kill|down|drop|prune|uninstall|unset|unalias|deactivate)(?![a-z])|[ -](?:stop|kill)$/i,
    reading: /(?:^| )(?:list|ls|show|info|status|get|describe|view|ps|inspect|query|outdated|which|env|config)$/,
    question: /^(?:is|has|needs?|can|should)[-_]|(?<![a-z])(?:exists|enabled|ready|status|ping)(?![a-z])/,
  },
  code: {
    readsFile:
      /\.read(?:lines|_text)?\(|\breadFile|\bopen\(|sys\.stdin|require\(['"][^'"]{1,200}\.json|File\.read|file_get_contents/,
    runsCommands:
      /subprocess|child_process|\bos\.(?:system|popen|exec)|\b(?:system|exec|spawn)\w{0,8}\(|\.main\(|runpy/,
    catches: /\b(?:except|catch|rescue)\b/,
    printsCaught:
      /\b(?:print_exc|print_exception|format_exc|printStackTrace)\(|\.exception\(|exc_info=True|\bcatch\b[^]{0,200}console\.(?:error|log)\(/,
    onlyImports:
      /^(?:import |from \S+ import |use \w|(?:const \w+ ?= ?)?require\b[^)]{0,80}\)?$|(?:print|console\.log)\((?:['"][^'"]{0,40}['"],? ?)?(?:[\w.'"()/-]{0,60}(?:version|VERSION|__file__)\w{0,2})?\)$)/,
    onlyPrints: /^(?:print|console\.log|puts)\(.{0,150}\)$|^require\([^)]{1,80}\)[\w.]{0,60}$/,
    ownFrame: /File "<(?:string|stdin)>"|\[(?:eval\d?|stdin)\]|^-e:\d| at -e line |Command line code/m,
  },
}
