// Codes that a shell or a system gives for any program.
import type { SystemCodes } from '../../failures/rule.ts'
import type { Examples } from '../examples.ts'

export const systemCodes: SystemCodes[] = [
  {
    name: 'bash',
    holdsIn: shell => shell === 'bash',
    codes: { 126: 'not executable', 127: 'command not found' },
    source: 'bash(1), EXIT STATUS',
  },
  {
    // These have the same numbers on Linux and on macOS. SIGBUS does not.
    name: 'signals',
    holdsIn: (_, platform) => platform !== 'win32',
    codes: {
      130: 'SIGINT, interrupted',
      132: 'SIGILL, illegal instruction',
      134: 'SIGABRT, aborted',
      136: 'SIGFPE, arithmetic error',
      137: 'SIGKILL, killed',
      139: 'SIGSEGV, segmentation fault',
      141: 'SIGPIPE, broken pipe',
      143: 'SIGTERM, terminated',
    },
    source: 'bash(1), EXIT STATUS, and signal(7)',
  },
  {
    name: 'Windows',
    holdsIn: (_, platform) => platform === 'win32',
    codes: {
      9009: 'command not found',
      0xc0000005: 'crashed: access violation',
      0xc000001d: 'crashed: illegal instruction',
      0xc000007b: 'could not start: a DLL is invalid, or for another architecture',
      0xc0000094: 'crashed: division by zero',
      0xc00000fd: 'crashed: stack overflow',
      0xc0000135: 'could not start: a DLL is missing',
      0xc0000139: 'could not start: a DLL lacks an entry point',
      0xc000013a: 'stopped by Ctrl+C',
      0xc0000142: 'could not start: a DLL failed to initialise',
      0xc0000374: 'crashed: heap corruption',
      0xc0000409: 'crashed: aborted, or a stack overrun',
      0xe0434352: 'crashed: unhandled .NET exception',
    },
    source: "Microsoft's list of NTSTATUS values, and users' reports for cmd.exe and .NET; not run",
  },
]

export const examples: Examples = {
  meanings: {
    bash: { 126: './a.txt', 127: 'nosuch' },
    signals: {
      130: 'sh -c "kill -INT \\$\\$"',
      132: 'sh -c "kill -ILL \\$\\$"',
      134: 'sh -c "kill -ABRT \\$\\$"',
      136: 'sh -c "kill -FPE \\$\\$"',
      137: 'sh -c "kill -KILL \\$\\$"',
      139: 'sh -c "kill -SEGV \\$\\$"',
      141: 'sh -c "kill -PIPE \\$\\$"',
      143: 'sh -c "kill -TERM \\$\\$"',
    },
  },
}
