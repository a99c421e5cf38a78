// The docs cannot drift: the samples boot, and the quoted words are real.
import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { Config as BenignConfig } from '../packages/benign-exit/src/config.ts'
import { configure as configureBenign } from '../packages/benign-exit/src/plugin.ts'
import { outcomeOf, run, scratch } from '../packages/core/test/support.ts'
import { Config as LoudConfig } from '../packages/loud-failure/src/config.ts'
import { configure as configureLoud } from '../packages/loud-failure/src/plugin.ts'
import { BOTH, createHome } from './support/dsh.ts'
import { ROOT } from './support/paths.ts'
import { RELEASES } from './support/releases.ts'

const read = path => readFileSync(join(ROOT, path), 'utf8')
const PAGES = ['.', 'docs', ...BOTH.map(name => `packages/${name}`)].flatMap(folder =>
  readdirSync(join(ROOT, folder))
    .filter(name => name.endsWith('.md') && name !== 'CHANGELOG.md')
    .map(name => join(folder, name)),
)

test('every config sample boots', async context => {
  const samples = [
    ...new Set(PAGES.flatMap(path => [...read(path).matchAll(/```yaml\n([^]*?)```/g)].map(match => match[1]))),
  ]
  const [installed, bare] = [await createHome(context, BOTH), await createHome(context)]
  expect(samples.length).toBeGreaterThan(5)
  // The harness ignores a misspelt row id.
  for (const sample of samples) expect(sample).toMatch(/^(?:- insert:\n +)?- id: (?:loud-failure|dsh-benign-exit)\n/)
  // One boot tries a sample of each plugin.
  const onlyOf = id => samples.filter(sample => sample.match(/^- .*/gm).join() === `- id: ${id}`)
  const [loud, benign] = [onlyOf('loud-failure'), onlyOf('dsh-benign-exit')]
  const pairs = benign.map((sample, at) => sample + (loud[at] ?? ''))
  for (const sample of [...pairs, ...samples.filter(each => !pairs.some(pair => pair.includes(each)))]) {
    const { texts, output } = await (sample.startsWith('- insert') ? bare : installed).run(['echo up'], {
      patch: sample.replace('file:///path/to/checkout', pathToFileURL(ROOT).href),
    })
    expect(texts, sample + output).toEqual(['up\n'])
  }
})

test.each([
  ['loud-failure', LoudConfig],
  ['benign-exit', BenignConfig],
])('every key of %s is documented', (_, schema) => {
  for (const key of Object.keys(schema.dict)) expect(read('docs/configuration.md')).toContain(`| \`${key}\` |`)
})

test('the quoted blocks, notices and annotations are what the plugins say', async () => {
  const [loud, benign] = [configureLoud({}), configureBenign({})].map(({ judge }) => (result, codes) => {
    const statuses = codes && (step => ({ kind: 'exited', codes: [codes[step.index]] }))
    return judge({ ...outcomeOf(result), statuses }, {})
  })
  const silent = (await loud({ command: './migrate | tail -3' }, [3, 0])).notice.text
  const block = (await loud({ command: 'pytest -q | tail -1', stdout: '1 failed, 8 passed in 0.31s\n' }, [1, 0])).header
  const answer = (await benign({ command: 'cd src && grep -rn legacyConfig .', exitCode: 1 }, [0, 1])).line
  const quotes = {
    '.': [silent, block, answer],
    'packages/loud-failure': [silent, block],
    'packages/benign-exit': [answer],
  }
  for (const [folder, texts] of Object.entries(quotes)) {
    for (const page of ['README.md', 'README.zh.md'])
      for (const text of texts) expect(read(join(folder, page))).toContain(text.replace(/^/gm, '+ '))
  }

  const crash = 'Traceback (most recent call last):\nZeroDivisionError: division by zero\n'
  const missing = 'cat: users.csv: No such file or directory\n'
  for (const text of [
    silent,
    (await loud({ command: 'python3 -c 1/0 | tail', stderr: crash }, [1, 0])).header,
    (await loud({ command: 'git commit -m wip | tail -1' })).notice.text,
    (await loud({ command: 'cat users.csv | wc -l', stderr: missing })).notice.text,
    (await benign({ command: 'grep -q x f && echo found', exitCode: 1 })).line,
  ])
    expect(read('docs/model-view.md')).toContain(text)
})

test.for(RELEASES)(
  "the line for CI checks a project's examples, once installed in $version",
  async (release, context) => {
    const { home, cwd } = await createHome(context, ['loud-failure'], { release, profile: 'web' })
    const [, line] = /### In CI\n[^]*?```sh\n(.*)/.exec(read('docs/command-line.md'))
    mkdirSync(join(cwd, '.dsh'))
    function runWithExample(hit) {
      const rule = `{ id: mine, pattern: oops, message: m, examples: { hits: [${hit}] } }`
      writeFileSync(join(cwd, '.dsh/exit-plugins.yml'), `- { id: loud-failure, config: { rules: [${rule}] } }`)
      return run(line, { cwd, env: { DSH_HOME: home } })
    }
    expect(runWithExample('oops')).toMatchObject({ exitCode: 0, stdout: '1 of 1 examples are right.\n' })
    expect(runWithExample('fine').exitCode).toBe(1)
  },
)

test('the example of check is what it prints', () => {
  const [, args, printed] = /```console\n\$ dsh-benign-exit (.*)\n([^]*?)```/.exec(read('docs/command-line.md'))
  expect(run(`node packages/benign-exit/lib/cli.js ${args}`, { cwd: ROOT }).stdout).toContain(printed)
})

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = path =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  )

test('every link to a heading finds it', () => {
  const broken = PAGES.flatMap(path =>
    [...read(path).matchAll(/\]\((?!https:)([^)#]*)#([^)]+)\)/g)]
      .filter(([, file, anchor]) => !anchorsOf(file ? join(dirname(path), file) : path).includes(anchor))
      .map(([link]) => `${path}: ${link}`),
  )
  expect(broken).toEqual([])
})

test('every relative link leads to a file', () => {
  const links = PAGES.flatMap(path =>
    [...read(path).matchAll(/\]\((?!https:)([^)#]+)/g)].map(match => join(ROOT, dirname(path), match[1])),
  )
  expect(links.filter(link => !existsSync(link))).toEqual([])
})

test.each([
  [['dsh-exit-core'], 1],
  [['dsh-exit-core', 'dsh-benign-exit'], 1],
  [['dsh-exit-core', 'dsh-benign-exit', 'dsh-plugin-loud-failure'], 0],
  [['dsh-benign-exit'], 0],
])('a changeset for %j gives the check exit %i', (names, status) => {
  const folder = scratch()
  writeFileSync(join(folder, 'change.md'), `---\n${names.map(name => `"${name}": patch\n`).join('')}---\n\nA change.\n`)
  expect(
    spawnSync(process.execPath, ['--import', 'tsx', '.ci/check-changesets.ts', folder], { cwd: ROOT }).status,
  ).toBe(status)
})

test("the architecture's table has every row of loud-failure's", () => {
  const ids = [...read('packages/core/src/failures/decide.ts').matchAll(/\bid: '([\w-]+)'/g)].map(match => match[1])
  expect(ids.length).toBeGreaterThan(20)
  expect(ids.filter(id => !read('docs/architecture.md').includes(`\`${id}\``))).toEqual([])
})
