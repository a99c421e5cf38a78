// Coverage gates.
import type { FailureRule } from '../../failures/rule.ts'
import { CHECK_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

export const failures: FailureRule[] = [
  {
    // pytest-cov rounds before it sets the exit code, and so can print its FAIL and exit 0.
    id: 'coverage-gate',
    ...CHECK_FAILED,
    task: 'tests',
    failsWithZero: true,
    message: 'Coverage is below the required level.',
    programs: words('pytest coverage jest vitest c8 nyc'),
    source: 'runs of pytest-cov, coverage.py, Jest 30 and c8',
    lines: [
      { cues: ['FAIL Required test'], pattern: /^FAIL Required test coverage of / },
      { cues: ['Coverage failure: '], pattern: /^(?:ERROR: )?Coverage failure: total of / },
      {
        cues: ['Coverage for ', 'coverage threshold for '],
        pattern:
          /^(?:Jest|ERROR): (?:Coverage for .{1,200} does not meet |.{1,200} coverage threshold for .{1,60} not met)/,
      },
    ],
  },
]

export const examples: Examples = {
  failures: {
    'coverage-gate': {
      hits: [
        {
          command: 'pytest -q --cov=calc --cov-fail-under=100 test_c.py | tail -2',
          stdout: ['FAIL Required test coverage of 100% not reached. Total coverage: 75.00%', '1 passed in 0.04s'],
        },
        {
          command: 'coverage report --fail-under=100 | tail -1',
          stdout: 'Coverage failure: total of 75 is less than fail-under=100',
        },
        {
          command: 'npx jest j/ --coverage 2>&1 | grep hreshold',
          stdout: 'Jest: Coverage for branches (50%) does not meet "global" threshold (100%)',
        },
        {
          command: 'npx c8 --check-coverage --branches 100 node -e "require(\'./j/f.js\')(1)" 2>&1 | tail -1',
          stdout: 'ERROR: Coverage for branches (66.66%) does not meet global threshold (100%)',
        },
      ],
      misses: [
        {
          why: 'the level was reached',
          command: 'pytest -q --cov=calc --cov-fail-under=10 test_c.py | tail -2',
          stdout: ['Required test coverage of 10% reached. Total coverage: 75.00%', '1 passed in 0.04s'],
        },
      ],
    },
  },
}
