// Database clients.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureRule } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { startsWith, words } from '../common.ts'
import type { Examples } from '../examples.ts'

export const programs: Program[] = [
  { names: words('sqlite3 psql mysql mariadb'), output: { kind: 'stored' }, asksServer: true },
  // It prints the server's errors on stdout.
  { names: ['redis-cli'], output: { kind: 'stored' }, asksServer: true, errors: { shown: 'unlabelled' } },
  {
    names: ['pg_isready'],
    syntax: { valueFlags: words('-h -p -U -d') },
    output: { kind: 'facts' },
    errors: { provenFlags: words('-h -p -U -d') },
  },
]

export const failures: FailureRule[] = [
  {
    id: 'database-error',
    action: 'error',
    kind: 'mistake',
    stderr: true,
    programs: ['psql', 'sqlite3', 'mysql', 'mariadb', 'redis-cli'],
    only: 'programs',
    source: 'runs of sqlite3, psql, redis-cli and the MariaDB client',
    message: 'The database reported an error, so the statement did not take effect.',
    lines: [
      { cues: ['ERROR', 'FATAL: ', '错误:  '], pattern: /^(?:psql:\S{1,200} )?(?:ERROR|FATAL|(?:致命)?错误): {2}/ },
      startsWith(['psql: error: ', 'psql: 错误: ']),
      { cues: ['ERROR'], pattern: /^ERROR \d{4} \(/ },
      { cues: ['Error: '], pattern: /^Error: (?:in prepare|stepping|near |no such |unable to open|file is not)/ },
      { cues: ['error near'], pattern: /^(?:Parse|Runtime) error near / },
      { cues: ['(error) ', 'ERR '], pattern: /^(?:\(error\) [A-Z]|ERR )/ },
      { cues: ['Could not connect to'], pattern: /^Could not connect to / },
    ],
  },
  {
    id: 'sqlite-import-columns',
    action: 'context',
    kind: 'warning',
    stderr: true,
    programs: ['sqlite3'],
    source: 'runs of sqlite3 3.40',
    message: "An imported row did not fit the table's columns, so values were dropped or set to NULL.",
    lines: [{ cues: [' columns but found '], pattern: /:\d{1,12}: expected \d{1,5} columns but found \d{1,5} - / }],
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'pg-isready',
    commands: ['pg_isready'],
    codes: [1, 2],
    reason: 'the server is not accepting connections',
    prints: /^\S+:\d+ - /,
    source: 'pg_isready(1), Exit Status',
  },
]

export const examples: Examples = {
  failures: {
    'database-error': {
      hits: [
        {
          command: 'redis-cli -s "$PWD/none" ping 2>&1 | head',
          stdout: 'Could not connect to Redis at /project/none: No such file or directory',
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 psql -h "$PWD" -c "select 1" 2>&1 | head -1',
          stdout: 'psql: 错误: 连接到套接字"/project/.s.PGSQL.5432"上的服务器失败:没有那个文件或目录',
        },
        {
          command:
            'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 psql -h "$PWD" -U postgres -c "select * from users" 2>&1 | head -1',
          stdout: '错误:  关系 "users" 不存在',
        },
        {
          command: 'LANGUAGE=zh_CN LC_ALL=zh_CN.UTF-8 psql -h "$PWD" -U postgres <<< "selec 1"',
          stderr: ['错误:  语法错误 在 "selec" 或附近的', '第1行selec 1', '     ^'],
        },

        { command: 'sqlite3 :memory: "select * from users" | head', stderr: 'Error: in prepare, no such table: users' },
        {
          command: 'sqlite3 :memory: <<< "selec 1;" 2>&1 | head -1',
          stdout: 'Parse error near line 1: near "selec": syntax error',
        },
        {
          command: 'psql -h "$PWD" -c "select 1" 2>&1 | head -1',
          stdout:
            'psql: error: connection to server on socket "/project/.s.PGSQL.5432" failed: No such file or directory',
        },
        {
          command: 'mariadb -S "$PWD/none" -e "select 1" | head',
          stderr: "ERROR 2002 (HY000): Can't connect to local server through socket '/project/none' (2)",
        },
        {
          command: 'psql -h /run/db -U nobody postgres -c "select * from users" 2>&1 | head -1',
          stdout: 'ERROR:  relation "users" does not exist',
        },
        { command: 'redis-cli -s /run/db/redis nosuch | head -1', stdout: "ERR unknown command 'nosuch'" },
      ],
      misses: [{ why: 'the query ran', command: 'sqlite3 :memory: "select 0 as errors" | head', stdout: '0' }],
    },
    'sqlite-import-columns': {
      hits: [
        {
          command: 'sqlite3 w.db "create table w(a,b)" ".import --csv in.csv w"',
          stderr: 'in.csv:1: expected 2 columns but found 3 - extras ignored',
        },
        {
          command: 'sqlite3 w.db ".import --csv in.csv w"',
          stderr: 'in.csv:1: expected 2 columns but found 1 - filling the rest with NULL',
        },
      ],
      misses: [
        {
          why: 'every row fitted',
          command: 'sqlite3 w.db ".import -v in.csv w"',
          stdout: 'Added 2 rows with 0 errors',
        },
      ],
    },
  },
  answers: {
    'pg-isready': { answer: 'pg_isready -h "$PWD/empty"', error: 'pg_isready --nosuch' },
  },
  programs: {
    pg_isready: { fails: ['@ --missing'] },
  },
}
