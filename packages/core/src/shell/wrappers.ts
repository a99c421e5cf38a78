// Programs that run another program. Sources: each one's manual page or --help.

export interface Wrapper {
  /** Flags that take a value. */
  valued?: string
  /** Operands of its own before the program, such as timeout's duration. */
  skip?: number
  /** With one of these flags it is a command in its own right. */
  unless?: string[]
  /** The program follows one of these words, and there is none without it. */
  after?: string[]
  /** The program is shell source, not a list of words. */
  script?: true
  /** It looks for the program somewhere other than the system: the project, a container, another host. */
  foreign?: true
  /** Programs that it has of its own, and so are not foreign. */
  own?: string[]
  /** It turns every failure of the program into this code. */
  collapses?: number
  /** Its own errors exit 1, like a query's answer. */
  failsWithOne?: true
  /** It can stop the program without a word. */
  interrupts?: true
  /** It supplies more operands. */
  feeds?: true
}

const PYTHON: Wrapper = { after: ['-m'], foreign: true, own: ['pip', 'json.tool'] }
const LAUNCHER: Wrapper = {
  valued: '-p --package --with --from --python --project --directory --extra --group -n --name',
  foreign: true,
}
const CONTAINER: Wrapper = { valued: '-e --env -u --user -w --workdir', skip: 1, foreign: true }
const SHELL: Wrapper = { valued: '-o -O', script: true }

export const WRAPPERS: ReadonlyMap<string, Wrapper> = new Map(
  Object.entries<Wrapper>({
    'env': { valued: '-u --unset -C --chdir', unless: ['-S', '--split-string'] },
    'timeout': { valued: '-s --signal -k --kill-after', skip: 1, interrupts: true },
    'time': { valued: '-f --format -o --output' },
    'nice': { valued: '-n --adjustment' },
    'ionice': { valued: '-c -n', failsWithOne: true },
    'nohup': {},
    'stdbuf': { valued: '-i -o -e' },
    'command': { unless: ['-v', '-V'] },
    'builtin': { failsWithOne: true },
    'sudo': { valued: '-u -g -C -D -p', unless: ['-l', '-v', '-e', '-i', '-s'], failsWithOne: true },
    'xargs': {
      valued: '-a -d -E -I -L -n -P -s --max-args --max-procs --delimiter --arg-file',
      collapses: 123,
      feeds: true,
    },
    'find': { after: ['-exec', '-execdir'], collapses: 1, feeds: true },
    'bash': SHELL,
    'sh': SHELL,
    'dash': SHELL,
    'zsh': SHELL,
    'ssh': { valued: '-p -i -o -l -F -J -L -R', skip: 1, script: true, foreign: true },
    'python': PYTHON,
    'npx': LAUNCHER,
    'bunx': LAUNCHER,
    'uvx': LAUNCHER,
    'npm exec': LAUNCHER,
    'pnpm exec': LAUNCHER,
    'pnpm dlx': LAUNCHER,
    'yarn dlx': LAUNCHER,
    'uv run': LAUNCHER,
    'poetry run': LAUNCHER,
    'pipenv run': LAUNCHER,
    'conda run': LAUNCHER,
    'bundle exec': LAUNCHER,
    'mise exec': { after: ['--'], foreign: true },
    'docker exec': CONTAINER,
    'podman exec': CONTAINER,
    'kubectl exec': { after: ['--'], foreign: true },
  }),
)
