// Output that several test files use, and ways to place it in a run.
export const TRACE = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nKeyError: 1\n'
export const OWN_TRACE = TRACE.replace('a.py', '<string>')
export const FAILED = '1 failed, 2 passed in 0.1s\n'
export const PASSED = '3 passed in 0.1s\n'
export const UNITTEST_OK = 'Ran 1 test in 0.001s\n\nOK\n'
export const MAKE = 'make: *** [Makefile:2: all] Error 1\n'
export const NO_COMMAND = 'bash: line 1: bazel: command not found\n'
export const OVERFLOW = 'a.py:1: RuntimeWarning: overflow encountered in exp\n'

export const out = stdout => ({ stdout })
export const err = stderr => ({ stderr })
export const pwsh = streams => ({ tool: 'pwsh', ...streams })
