// What programs do. A program that is not listed may print anything and may fail without a word.

export interface Program {
  /**
   * What its standard output is. `shows`: stored text. `lists`: facts about the machine. `says`: its
   * arguments. `acts`: at most a report of its own work. `tests` and `tasks`: whatever the tests or
   * tasks that it runs print.
   */
  role?: 'shows' | 'lists' | 'says' | 'acts' | 'tests' | 'tasks'
  /**
   * How a failure shows on stderr. `shell`: the shell complains for it. `labelled`: a line that starts
   * with its name, or with `fatal:` or `error:`. `unlabelled`: free text. Absent: it may not show.
   */
  fails?: 'never' | 'shell' | 'labelled' | 'unlabelled'
  /** Complaints that lack its name, where the others have it. */
  strays?: RegExp
  /** It prints nothing, unless asked with `-v`. */
  mute?: true
  /** Flags that take a value; `--arg:2` takes two. */
  valued?: string
  /** Its first operand is a pattern or a script, unless one of these flags supplies that. */
  scripted?: string[]
  /** It fails without a pattern, unless it has one of these flags. */
  needsPatternUnless?: string[]
  /** It exits 1 for "none found", so a fallback after it does not mean that errors were expected. */
  searches?: true
  /** Flags that hide its complaints, and flags that bring them back. */
  quiet?: string[]
  unquiet?: string[]
  /** Arguments with which it can fail without a word. */
  silentWith?: RegExp
  /** It is commonly run in the knowledge that it may have nothing to do. */
  tidies?: true
  /** What it is instead, with one of these flags. */
  variant?: Program & { flags: string[] }
}

const GREP: Program = {
  role: 'shows',
  fails: 'labelled',
  searches: true,
  scripted: ['-e', '-f', '--regexp', '--file'],
  quiet: ['-s', '--no-messages'],
  strays: /^grep: /,
  valued:
    '-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude --exclude-dir --after-context --before-context --context --label',
  needsPatternUnless: ['-f', '--files', '--type-list', '--help', '--version'],
}
/** What the programs behind colordiff, zdiff and their like say. */
const BEHIND_DIFF = /^(?:diff|cmp|gzip|bzip2|xz|zstd|\S{0,40}zdiff): /
const JQ: Program = {
  role: 'shows',
  fails: 'labelled',
  scripted: ['-f', '--from-file'],
  valued: '-f --from-file -L --indent --arg:2 --argjson:2 --slurpfile:2 --rawfile:2',
  silentWith: /halt|^-[a-z]*e|^--exit-status/,
}

/** Each key is a comma-separated list of commands. A subcommand's entry stands alone; it inherits nothing. */
const TABLE: Record<string, Program> = {
  // The shell itself. '' is a step of only assignments or redirections.
  ',true,:,break,continue': { role: 'acts', fails: 'never', mute: true },
  'echo,write-output,write-host': { role: 'says', fails: 'never' },
  'printf': { role: 'says', fails: 'shell' },
  'cd,set,export,unset,local,umask': { role: 'acts', fails: 'shell', mute: true },
  'pushd,popd': { role: 'acts', fails: 'shell' },
  'kill': { role: 'acts', fails: 'shell', mute: true, tidies: true },
  'read,exit,return,false,wait,trap,alias,unalias,shopt,ulimit,let,exec,declare,hash': { role: 'acts' },
  'test,[,[[,((': { role: 'lists', mute: true },
  'type,command,compgen': { role: 'lists' },
  'pwd,history': { role: 'lists', fails: 'shell', silentWith: /^-[anrw]/ },

  // Text
  'cat,tac,rev,strings,more,base64,expand,fmt,fold,comm,join,iconv,tee': {
    role: 'shows',
    fails: 'labelled',
    valued: '-w',
  },
  // A front end complains under the name of the program behind it, so it is `unlabelled` or has `strays`.
  'bat,zcat,bzcat,xzcat,zstdcat': { role: 'shows', fails: 'unlabelled' },
  'head,tail': { role: 'shows', fails: 'labelled', valued: '-n -c --lines --bytes' },
  'cut,paste': { role: 'shows', fails: 'labelled', valued: '-d -f -c -b' },
  'sort': { role: 'shows', fails: 'labelled', valued: '-k -t -o -S -T', silentWith: /^-[a-z]*C|^--check/ },
  'uniq,nl,column': { role: 'shows', fails: 'labelled', valued: '-f -s -w -b' },
  'tr': { role: 'acts', fails: 'labelled' },
  'sed': {
    role: 'shows',
    fails: 'labelled',
    scripted: ['-e', '-f', '--expression'],
    valued: '-e -f --expression',
    silentWith: /[qQ] ?\d/,
  },
  'awk,gawk,mawk': {
    role: 'shows',
    fails: 'labelled',
    scripted: ['-f'],
    valued: '-F -v -f',
    silentWith: /exit *[^\s;}]|system|^-f/,
  },
  'jq': JQ,
  'yq': { ...JQ, fails: 'unlabelled' },
  'less,json.tool': { role: 'shows' },
  'perl,ruby': {
    valued: '-e -E -I -M',
    variant: {
      flags: ['-n', '-p'],
      role: 'shows',
      fails: 'unlabelled',
      scripted: ['-e', '-E'],
      silentWith: /exit|system|exec|`/,
    },
  },
  'unzip': { variant: { flags: ['-p', '-c', '-l'], role: 'shows' } },
  'sqlite3,psql,mysql,mariadb,redis-cli': { role: 'shows' },
  'grep,egrep,fgrep,rgrep,pcregrep,pcre2grep,ugrep,ack': GREP,
  'zgrep,zegrep,zfgrep,bzgrep,xzgrep,zstdgrep': { ...GREP, fails: 'unlabelled' },
  'ag': { ...GREP, valued: '-A -B -C -G -m --ignore', fails: 'unlabelled', quiet: ['--silent'] },
  'rg': {
    ...GREP,
    quiet: ['--no-messages'],
    valued:
      '-e -f -g -t -T -m -A -B -C -r -E -j -M -d --regexp --file --glob --iglob --type --type-not --max-count --context --replace --max-depth --color --sort',
    // ripgrep 13 labels no error.
    strays:
      /^(?:regex parse error|error parsing |unrecognized file type|invalid |failed to |the literal |PCRE2|grep config error|Compiled regex|No files were searched)|\(os error \d+\)/,
  },
  'diff,sdiff,colordiff,wdiff,zdiff,xzdiff': {
    role: 'shows',
    fails: 'labelled',
    strays: BEHIND_DIFF,
    searches: true,
    valued: '-I -x -X -U -C -W --label',
  },
  'cmp,zcmp': {
    role: 'lists',
    fails: 'labelled',
    strays: BEHIND_DIFF,
    searches: true,
    quiet: ['-s', '--silent', '--quiet'],
    valued: '-i -n',
  },
  'man,info,help,pydoc,pdftotext,dmesg,journalctl': { role: 'shows' },
  'curl': {
    role: 'shows',
    fails: 'labelled',
    quiet: ['-s', '--silent'],
    unquiet: ['-S', '--show-error'],
    valued: '-o -H -d -X -u -m -w -A -F -e',
  },

  // Files and the machine
  'ls,stat,du,df,wc,realpath,basename,dirname,date,uname,whoami,id,hostname,nproc,seq,env,free,uptime,ss,netstat,mount,lsmod,lscpu,nm,objdump,readelf,xxd,od,hexdump':
    { role: 'lists', fails: 'labelled' },
  'ldd': { role: 'lists', fails: 'unlabelled' },
  'md5sum,sha1sum,sha256sum': { role: 'lists', fails: 'labelled', silentWith: /^--status/ },
  // These report a missing file on stdout, which a pipe hides.
  'tree,file': { role: 'lists' },
  'find': { role: 'lists', fails: 'labelled', silentWith: /^-(?:exec|ok)/ },
  'ps': { role: 'lists', fails: 'labelled', valued: '-p -C -o -u', silentWith: /^-[a-z]*[pCu]|^--pid/ },
  'fd,fdfind': {
    role: 'lists',
    fails: 'unlabelled',
    valued: '-e -t -d -E',
    silentWith: /^-[xXq]|^--(?:exec|quiet|has-results)/,
  },
  'which,whereis,readlink,printenv,getent,pgrep,pidof,lsof,fuser,findmnt,mountpoint,expr,nc,ping,pg_isready,pkg-config':
    { role: 'lists' },
  'locate,plocate': { role: 'lists', strays: /^Pattern '/ },
  'cp,mv': {
    role: 'acts',
    fails: 'labelled',
    mute: true,
    silentWith: /^-[a-zA-Z]*[in]|^--(?:no-clobber|interactive|update)/,
  },
  'ln,touch,sleep': { role: 'acts', fails: 'labelled', mute: true },
  'chmod,chown': { role: 'acts', fails: 'labelled', mute: true, quiet: ['-f', '--silent', '--quiet'] },
  'mkdir,rm,rmdir': { role: 'acts', fails: 'labelled', mute: true, tidies: true },
  'mktemp,gzip,bzip2': { role: 'acts', fails: 'labelled' },
  'gunzip': { role: 'acts', fails: 'unlabelled' },
  'xz,zstd': { role: 'acts', fails: 'labelled', silentWith: /^-\w*qq/ },
  'tar': { role: 'acts', fails: 'labelled', silentWith: /^-[a-z]*d|^d[a-z]*f$|^--(?:diff|compare)/ },
  'pkill,killall': { role: 'acts', tidies: true },

  // git
  'git': { valued: '-C -c --git-dir --work-tree' },
  'git log,git show,git blame,git reflog,git shortlog,git stash show,git stash list,git cat-file,git diff,git diff-index,git diff-files,git diff-tree':
    {
      role: 'shows',
      fails: 'labelled',
      valued: '-n -S -G -L --grep --author --since --until',
      silentWith: /^--(?:check|quiet|exit-code)$/,
      strays: /^No stash entries|^Too many revisions/,
    },
  'git grep': { ...GREP, quiet: [] },
  'git status,git ls-files,git ls-tree,git rev-list,git for-each-ref,git describe,git remote,git tag,git worktree list':
    { role: 'lists', fails: 'labelled' },
  'git branch,git rev-parse': { role: 'lists', fails: 'labelled', silentWith: /^-q|^--quiet/ },
  'git config': { role: 'lists', valued: '-f --file --type --default' },
  'git merge-base,git show-ref,git symbolic-ref,git check-ignore,git ls-remote': { role: 'lists' },
  'git add,git mv': { role: 'acts', fails: 'unlabelled', mute: true },
  'git reset,git rm,git restore,git stash': { role: 'acts', tidies: true },
  // These run hooks.
  'git commit,git push': { role: 'tasks' },

  // Logs and inventories kept elsewhere
  'gh': { valued: '-R --repo' },
  'gh run view,gh pr view,gh pr diff,gh issue view,gh release view,gh api,gh search,gh pr list,gh issue list,gh run list,glab ci trace':
    { role: 'shows', fails: 'unlabelled' },
  'gh pr checks,gh run watch': { role: 'shows' },
  'docker,podman,kubectl': { valued: '-H -f -n --context --namespace' },
  'docker logs,docker compose logs,docker-compose logs,podman logs,kubectl logs,kubectl describe,docker inspect,pm2 logs,tmux capture-pane,systemctl status,aws logs,heroku logs,adb logcat':
    { role: 'shows' },
  'docker ps,docker images,kubectl get,pip list,pip freeze,go env,go version,brew list,conda list,apt list': {
    role: 'lists',
    fails: 'unlabelled',
  },
  'dpkg,dpkg-query,gem list': { role: 'lists', fails: 'labelled', strays: /^dpkg-\w+: / },
  'pip show,npm ls,npm view,systemctl is-active,systemctl is-enabled': { role: 'lists' },

  // Tests and tasks
  'pytest,py.test,unittest,doctest,jest,vitest,mocha,playwright,go test,gotestsum,cargo test,cargo nextest,bun test,deno test,dotnet test,rspec,phpunit,ctest,prove,bats':
    { role: 'tests' },
  'make,gmake,ninja,cmake,npm,pnpm,yarn,bun,mise,just,task,turbo,nx,rake,mvn,mvnw,gradle,gradlew,composer,tox,nox,pre-commit,latexmk':
    { role: 'tasks' },

  // PowerShell
  'set-location,push-location,pop-location': { role: 'acts', fails: 'labelled', mute: true, silentWith: /^-e/i },
  'get-content,select-string': { role: 'shows', fails: 'labelled', silentWith: /^-e[ar]/i },
  'get-childitem,get-item,test-path,get-location': { role: 'lists', fails: 'labelled', silentWith: /^-e[ar]/i },
  'select-object,sort-object,measure-object,out-string,out-null,format-list,format-table,where-object,foreach-object,tee-object':
    { role: 'acts', fails: 'labelled', silentWith: /^-e[ar]/i },
}

export const PROGRAMS: ReadonlyMap<string, Program> = new Map(
  Object.entries(TABLE).flatMap(([commands, program]) => commands.split(',').map(command => [command, program])),
)

/** Names that PowerShell resolves to a cmdlet on every platform. */
export const POWERSHELL_ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    cd: 'set-location',
    sl: 'set-location',
    pushd: 'push-location',
    popd: 'pop-location',
    pwd: 'get-location',
    type: 'get-content',
    gc: 'get-content',
    sls: 'select-string',
    dir: 'get-childitem',
    gci: 'get-childitem',
    echo: 'write-output',
    select: 'select-object',
    measure: 'measure-object',
    where: 'where-object',
    set: 'set-variable',
  }),
)
