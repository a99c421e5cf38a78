// What a call cannot see from inside the harness's sandbox. Source: runs under bubblewrap, with the harness's arguments.
import type { SandboxLimit } from '../../answers/rule.ts'
import { hasFlag } from '../../shell/programs/flags.ts'
import type { Step } from '../../shell/step.ts'
import { words } from '../common.ts'

const LIST_PROCESSES = words('pgrep pkill pidof ps pstree top lsof fuser killall kill get-process jps')
const LIST_MOUNTS = words('mount findmnt mountpoint df lsblk')

/** The path from the root, and not the end of another, as in `/var/tmp` or `./tmp`. */
const rooted = (path: string): string => String.raw`(?<![\w.~})*/-])/${path}(?![\w.-])`

function listsProcesses({ invocation }: Step): boolean {
  // `ss -ltn` sees every socket, but `ss -ltnp` cannot name the owners.
  if (['ss', 'netstat'].includes(invocation.name)) return hasFlag(invocation, ['-p', '--processes', '--program'])
  return LIST_PROCESSES.includes(invocation.name)
}

/** `test -w /etc`, `find . -writable` */
function asksIfWritable({ invocation, text }: Step): boolean {
  return ['test', '[', '[[', 'find'].includes(invocation.name) && /\s-w(?:ritable)?(?!\S)/.test(text)
}

export const SANDBOX_LIMITS: SandboxLimit[] = [
  {
    id: 'processes',
    effect: "hides other shells' processes, such as a job's",
    holdsIn: sandbox => sandbox.hidesProcesses,
    concerns: listsProcesses,
    // `/proc/123`, `/proc/$pid` and `/proc` itself, but not `/proc/cpuinfo`.
    path: new RegExp(`${rooted('proc')}(?!/[a-z])`),
  },
  {
    id: 'tmp',
    effect: 'gives each shell its own /tmp',
    holdsIn: sandbox => sandbox.privateTmp,
    path: new RegExp(String.raw`${rooted('tmp')}|\$\{?TMPDIR\b`),
  },
  {
    id: 'mounts',
    effect: 'has its own mounts and /dev',
    // Only a sandbox that is built from mounts does either.
    holdsIn: sandbox => sandbox.hidesProcesses || sandbox.privateTmp,
    concerns: ({ invocation }) => LIST_MOUNTS.includes(invocation.name),
    path: new RegExp(
      `${rooted('dev')}(?!/(?:null|zero|u?random|std|fd|tcp|udp))|${rooted('(?:proc/(?:self/)?mount[a-z]{1,4}|etc/mtab)')}`,
    ),
  },
  { id: 'writes', effect: 'limits where a call may write', holdsIn: () => true, concerns: asksIfWritable },
]
