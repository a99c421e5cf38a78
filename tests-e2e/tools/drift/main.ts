// `pnpm drift`: tries the catalogue against the newest release of each tool, and lists every wrong verdict.
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { PROJECTS } from './projects/index.ts'
import type { Project, Trial } from './projects/project.ts'
import { install } from './install.ts'
import { judgeTrial } from './judge.ts'
import type { Judged, Truth } from './judge.ts'
import { runTrial, versionOf } from './run.ts'
import type { Results } from './run.ts'

const USAGE = `usage: pnpm drift [--cache FOLDER] [--reuse] [--all] [TOOL...]

  --cache  where the tools are installed and their output is saved
  --reuse  install nothing, and run only the commands that have no saved output
  --all    list the right verdicts too

tools: ${PROJECTS.map(project => project.tool).join(' ')}`
const TRUTHS: Truth[] = ['healthy', 'broken', 'answers']

const { values: options, positionals: tools } = parseArgs({
  allowPositionals: true,
  options: {
    cache: { type: 'string', default: join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dsh-exit-drift') },
    reuse: { type: 'boolean' },
    all: { type: 'boolean' },
    help: { type: 'boolean' },
  },
})
const cache = resolve(options.cache)

function resultsOf(project: Project, version: string, trial: Trial): Results {
  const inputs = JSON.stringify([version, project.files, project.setup, trial.setup, trial.run])
  const path = join(cache, 'output', `${project.tool}-${createHash('sha256').update(inputs).digest('hex')}.json`)
  if (options.reuse && existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'))
  const results = runTrial(project, trial, cache)
  writeFileSync(path, JSON.stringify(results))
  return results
}

const marked = (mark: string, text: string): string[] =>
  text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map(line => `    ${mark} ${line}`)

function describe(release: string, { result, said, fault }: Judged): string {
  return [
    `${fault ? 'WRONG' : 'right'} ${release}: ${result.command}${fault ? `: ${fault}` : ''}`,
    ...(fault ? marked('|', result.stdout + result.stderr) : []),
    ...said.flatMap(words => marked('>', words)),
  ].join('\n')
}

/** Prints the project's verdicts, and returns how many are wrong. */
async function tryProject(project: Project): Promise<number> {
  const version = versionOf(project, cache)
  const release = `${project.tool} ${version}`
  const judged: Judged[] = []
  for (const truth of TRUTHS) {
    for (const entry of project[truth] ?? []) {
      const trial = typeof entry === 'string' ? { run: entry } : entry
      judged.push(...(await judgeTrial(truth, trial, resultsOf(project, version, trial))))
    }
  }
  const wrong = judged.filter(each => each.fault)
  for (const each of options.all ? judged : wrong) console.log(describe(release, each))
  console.log(`${release}: ${wrong.length} wrong of ${judged.length}`)
  return wrong.length
}

async function main(): Promise<number> {
  if (options.help) {
    console.log(USAGE)
    return 0
  }
  const unknown = tools.find(tool => !PROJECTS.some(project => project.tool === tool))
  if (unknown !== undefined) {
    console.error(`There is no project for "${unknown}".\n\n${USAGE}`)
    return 2
  }
  const projects = PROJECTS.filter(project => tools.length === 0 || tools.includes(project.tool))
  for (const folder of ['home', 'output']) mkdirSync(join(cache, folder), { recursive: true })
  if (!options.reuse) install(projects, cache)
  let faults = 0
  for (const project of projects) {
    try {
      faults += await tryProject(project)
    } catch (error) {
      // One tool that cannot run must not hide the others' drift.
      console.log(`WRONG ${project.tool} could not be tried: ${(error as Error).message}`)
      faults++
    }
  }
  console.log(`${faults} wrong in all`)
  return faults > 0 ? 1 : 0
}

process.exitCode = await main()
