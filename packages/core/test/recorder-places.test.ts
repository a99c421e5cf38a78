// Where the recorder's files go under each sandbox. The launchers' arguments are those of dsh-sandbox-local.
import { tmpdir } from 'node:os'
import { expect, onTestFinished, test, vi } from 'vitest'
import { isUsableInPlace, logFolder } from '../src/recorder/folders.ts'

const WRITE = { policy: { mode: 'workspace-write', workspaceRoot: '/project' }, isEscalated: false }
const READ = { policy: { mode: 'read-only', workspaceRoot: '/project' }, isEscalated: false }
const ESCALATED = { ...WRITE, isEscalated: true }
const BWRAP = 'bwrap --ro-bind / / --dev /dev --unshare-pid --proc /proc --die-with-parent'
const RUNNER = 'node runner.js --workspace /project --temp /temp/dsh-a1 --mode workspace-write'
const PLAN = { looksInto: () => false }
const REFUSED = { refusal: expect.any(String) }

const specOf = launcher => ({ argv: [...(launcher ? [...launcher.split(' '), '--'] : []), 'bash', '-c', 'a | b'] })

test.each([
  ['no sandbox', '', WRITE, tmpdir()],
  ['no sandbox, for this call only', '', ESCALATED, '/var/tmp'],
  ['Landlock', '/lib/landlock-run --ro / --rw /tmp', WRITE, '/tmp'],
  ['Landlock, read-only', '/lib/landlock-run --ro /', READ, REFUSED],
  ['Landlock, working in /tmp', 'landlock-run --ro /', { policy: { ...WRITE.policy, workspaceRoot: '/tmp' } }, REFUSED],
  ['Seatbelt', '/usr/bin/sandbox-exec -p profile', WRITE, '/tmp'],
  ['bubblewrap', `${BWRAP} --tmpfs /tmp`, WRITE, REFUSED],
  ["Windows' runner", `${RUNNER} --write-sid S-1 --temp-write-sid S-2`, WRITE, '/temp/dsh-a1'],
  ["Windows' runner, with no session", RUNNER, WRITE, REFUSED],
])('the folder for a log under %s', (_, launcher, rights, expected) => {
  expect(logFolder(specOf(launcher), rights, PLAN)).toEqual(expected)
})

test.each([
  ['/users/me', '/users/me/AppData/Temp'],
  ['/users/me/AppData', '/var/tmp'],
  ['/users/me/AppData/Temp', '/var/tmp'],
])('with the temporary folder in the home, a call in %s has its log in %s', (cwd, expected) => {
  vi.stubEnv('HOME', '/users/me').stubEnv('TMPDIR', '/users/me/AppData/Temp')
  onTestFinished(() => vi.unstubAllEnvs())
  expect(logFolder({ ...specOf(''), cwd }, WRITE, PLAN)).toBe(expected)
})

const HERE = import.meta.dirname

test.each([
  ['no sandbox', '', WRITE, true],
  ['bubblewrap', `${BWRAP} --tmpfs /other`, WRITE, true],
  ['a mount that hides it', `${BWRAP} --tmpfs ${HERE}`, WRITE, false],
  ['a later mount that shows it again', `${BWRAP} --tmpfs ${HERE} --bind ${HERE} ${HERE}`, WRITE, true],
  ['more rights than a session that can change it', '', { isEscalated: true, policy: { workspaceRoot: HERE } }, false],
])("whether the plugin's own file is used under %s", (_, launcher, rights, expected) => {
  expect(isUsableInPlace(import.meta.filename, specOf(launcher), rights)).toBe(expected)
})
