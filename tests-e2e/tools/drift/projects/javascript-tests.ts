import type { Project } from './project.ts'

const OK = 'test("ok", () => {})\n'
const BAD = 'test("bad", () => expect(1).toBe(2))\n'
const LOGS = 'test("logs", () => console.error(new TypeError("refused")))\n'
const TESTS = {
  'package.json': '{}',
  'ok.test.js': OK,
  'bad.test.js': BAD,
  'logs.test.js': LOGS,
  'syntax.test.js': 'let let\n',
}
const NODE_TEST = 'const { test } = require("node:test")\n'
const TAPE = 'const test = require("tape")\n'

export const projects: Project[] = [
  {
    tool: 'vitest',
    install: { npm: ['vitest'] },
    files: { ...TESTS, 'vitest.config.mjs': 'export default { test: { globals: true } }\n' },
    healthy: ['vitest run ok', 'vitest run logs'],
    broken: [
      { run: 'vitest run bad', needsLines: 5 },
      { run: 'vitest run syntax', needsLines: 5 },
      { run: 'vitest run nosuch', needsLines: 3 },
      { setup: 'echo { >vitest.config.mjs', run: 'vitest run', needsLines: 5 },
    ],
  },
  {
    tool: 'jest',
    install: { npm: ['jest'] },
    files: TESTS,
    healthy: ['jest ok.test', 'jest logs.test', 'jest ok.test --forceExit', 'jest ok.test --coverage'],
    broken: [
      { run: 'jest bad.test', needsLines: 5 },
      { run: 'jest syntax.test', needsLines: 5 },
      'jest nosuch',
      { run: 'jest --preset nosuch', needsLines: 20 },
    ],
  },
  {
    tool: 'node-test',
    install: { conda: ['nodejs'] },
    version: 'node --version',
    files: {
      'ok.test.js': NODE_TEST + OK,
      'logs.test.js': NODE_TEST + LOGS,
      'bad.test.js': `${NODE_TEST}test("bad", () => require("assert").equal(1, 2))\n`,
      'syntax.test.js': 'let let\n',
      'child.test.js': `${NODE_TEST}test("child", () => void require("child_process").spawnSync("node", ["nosuch.js"], { stdio: "inherit" }))\n`,
    },
    healthy: [
      'node --test ok.test.js',
      'node --test logs.test.js',
      'node --test child.test.js',
      'node --test --test-reporter=tap logs.test.js child.test.js',
      'node logs.test.js',
      'node --test-reporter=tap logs.test.js',
    ],
    broken: [
      { run: 'node --test bad.test.js', needsLines: 3 },
      'node --test syntax.test.js',
      { run: 'node --test --test-reporter=tap bad.test.js', needsLines: 5 },
      'node --test nosuch.js',
    ],
  },
  {
    tool: 'bun-test',
    install: { npm: ['bun'] },
    version: 'bun --version',
    files: TESTS,
    healthy: ['bun test ok', 'bun test logs'],
    broken: [{ run: 'bun test bad', needsLines: 3 }, { run: 'bun test syntax', needsLines: 3 }, 'bun test nosuch'],
  },
  {
    tool: 'tape',
    install: { npm: ['tape'] },
    version: 'node -p \'require("tape/package.json").version\'',
    files: {
      'ok.js': `${TAPE}test("ok", async t => t.pass())\n`,
      'logs.js': `${TAPE}test("logs", async t => t.pass(console.error(new TypeError("refused"))))\n`,
      'bad.js': `${TAPE}test("bad", async t => t.equal(1, 2))\n`,
    },
    healthy: ['tape ok.js', 'tape logs.js'],
    broken: [{ run: 'tape bad.js', needsLines: 3 }],
  },
]
