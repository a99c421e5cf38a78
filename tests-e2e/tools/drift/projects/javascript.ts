import type { Project } from './project.ts'

const FILES = {
  'package.json': JSON.stringify({ name: 'app', version: '1.0.0', scripts: { ok: 'echo built', bad: 'exit 3' } }),
  'plain/package/package.json': JSON.stringify({ name: 'plain', version: '1.0.0' }),
  'addon/package/package.json': JSON.stringify({
    name: 'addon',
    version: '1.0.0',
    scripts: { postinstall: 'echo compiled' },
  }),
}
const PACK = 'for name in plain addon; do tar czf $name.tgz -C $name package; rm -r $name; done'
const BAD_MANIFEST = 'echo { >package.json'
const NEW_DEPENDENCY = `sed -i 's|"scripts"|"dependencies":{"plain":"file:plain.tgz"},&|' package.json`

export const projects: Project[] = [
  {
    tool: 'node',
    install: { conda: ['nodejs'] },
    files: {
      'ok.js': 'console.log("done")\n',
      'throws.js': 'null.name\n',
      'reads.js': 'require("fs").readFileSync("nosuch")\n',
      'imports.mjs': 'import "nosuch"\n',
      'syntax.js': 'let let\n',
    },
    healthy: ['node ok.js'],
    broken: ['node throws.js', 'node reads.js', 'node imports.mjs', 'node syntax.js', 'node nosuch.js'],
  },
  {
    tool: 'npm',
    install: { npm: ['npm'] },
    files: FILES,
    setup: PACK,
    healthy: [
      'npm install ./plain.tgz',
      'npm install --package-lock-only',
      'npm run ok',
      { setup: 'npm install', run: 'npm ci' },
    ],
    broken: [
      'npm run nosuch',
      'npm ci',
      'npm install nosuch',
      'npm install ./nosuch.tgz',
      { setup: BAD_MANIFEST, run: 'npm install' },
      { run: 'npm install ./addon.tgz', exitsZero: true },
    ],
    answers: ['npm ls nosuch'],
  },
  {
    tool: 'pnpm',
    install: { npm: ['pnpm'] },
    files: FILES,
    setup: PACK,
    healthy: ['pnpm install', 'pnpm add ./plain.tgz', 'pnpm install --lockfile-only', 'pnpm run ok'],
    broken: [
      'pnpm run bad',
      { run: 'pnpm run nosuch', needsLines: 3 },
      { run: 'pnpm exec nosuch', needsLines: 3 },
      'pnpm add --offline nosuch',
      'pnpm add ./addon.tgz',
      { setup: `pnpm install; ${NEW_DEPENDENCY}`, run: 'pnpm install --frozen-lockfile' },
      { setup: BAD_MANIFEST, run: 'pnpm install' },
      { run: 'pnpm --filter nosuch run ok', exitsZero: true },
    ],
  },
  {
    tool: 'yarn',
    install: { npm: ['@yarnpkg/cli-dist'] },
    files: { ...FILES, 'yarn.lock': '' },
    setup: `${PACK}; yarn install`,
    healthy: ['yarn install', 'yarn add plain@file:plain.tgz', 'yarn run ok'],
    broken: [
      'yarn run nosuch',
      'yarn add nosuch@1',
      'yarn install --nosuch',
      { setup: NEW_DEPENDENCY, run: 'yarn install --immutable' },
      { run: 'yarn add addon@file:addon.tgz', needsLines: 3, exitsZero: true },
    ],
  },
  {
    tool: 'bun',
    install: { npm: ['bun'] },
    files: { ...FILES, 'throws.js': 'null.name\n' },
    setup: PACK,
    healthy: [
      'bun install',
      'bun add ./plain.tgz',
      'bun run ok',
      { setup: NEW_DEPENDENCY, run: 'bun install --lockfile-only' },
      { setup: 'bun add ./plain.tgz', run: 'bun install --lockfile-only' },
      { setup: NEW_DEPENDENCY, run: 'bun install --dry-run' },
    ],
    broken: [
      'bun run bad',
      'bun run nosuch',
      'bun throws.js',
      'bun add ./nosuch.tgz',
      { setup: BAD_MANIFEST, run: 'bun install' },
      { run: 'bun add ./addon.tgz', exitsZero: true },
    ],
  },
]
