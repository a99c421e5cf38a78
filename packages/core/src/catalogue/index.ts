// Gathers the families. Each export is listed by name, so that a plugin's build keeps only what its engine is given.
import type { AnswerCatalogue, ListedAnswer } from '../answers/rule.ts'
import { isCatchAll } from '../failures/rule.ts'
import type { CodeMeanings, FailureCatalogue, FailureRule, SuccessLine } from '../failures/rule.ts'
import { createCatalogue } from '../shell/programs/catalogue.ts'
import type { Program } from '../shell/programs/program.ts'
import { ANSWER_FACTS } from './doubts/index.ts'
import * as archives from './tools/archives.ts'
import * as builtins from './tools/builtins.ts'
import * as c from './tools/c.ts'
import * as cloud from './tools/cloud.ts'
import * as compare from './tools/compare.ts'
import * as coverage from './tools/coverage.ts'
import * as databases from './tools/databases.ts'
import * as documents from './tools/documents.ts'
import * as dotnet from './tools/dotnet.ts'
import * as files from './tools/files.ts'
import * as forges from './tools/forges.ts'
import * as formatters from './tools/formatters.ts'
import * as general from './any-program/general.ts'
import * as git from './tools/git.ts'
import * as gitAnswers from './tools/git-answers.ts'
import * as gitFailures from './tools/git-failures.ts'
import * as go from './tools/go.ts'
import * as harmless from './any-program/harmless.ts'
import * as infrastructure from './tools/infrastructure.ts'
import * as javascript from './tools/javascript.ts'
import * as javascriptCheckers from './tools/javascript-checkers.ts'
import * as javascriptTests from './tools/javascript-tests.ts'
import * as jvm from './tools/jvm.ts'
import * as machine from './tools/machine.ts'
import * as network from './tools/network.ts'
import * as packages from './tools/packages.ts'
import * as perl from './tools/perl.ts'
import * as php from './tools/php.ts'
import { PHRASES } from './any-program/phrases.ts'
import { isRule } from '../answers/rule.ts'
import { systemCodes } from './any-program/exit-codes.ts'
import * as powershell from './tools/powershell.ts'
import * as processes from './tools/processes.ts'
import * as python from './tools/python.ts'
import * as pythonCheckers from './tools/python-checkers.ts'
import * as pythonPackages from './tools/python-packages.ts'
import * as pythonTests from './tools/python-tests.ts'
import * as ruby from './tools/ruby.ts'
import * as rust from './tools/rust.ts'
import * as search from './tools/search.ts'
import * as shells from './tools/shells.ts'
import * as system from './tools/system.ts'
import * as systemErrors from './any-program/system-errors.ts'
import * as tasks from './tools/tasks.ts'
import * as textTools from './tools/text-tools.ts'
import * as unformatted from './tools/unformatted.ts'
import * as usage from './any-program/usage.ts'
import * as windows from './tools/windows.ts'
import * as wrappers from './tools/wrappers.ts'

const PROGRAMS: Program[] = [
  ...archives.programs,
  ...builtins.programs,
  ...c.programs,
  ...cloud.programs,
  ...compare.programs,
  ...databases.programs,
  ...documents.programs,
  ...dotnet.programs,
  ...files.programs,
  ...forges.programs,
  ...formatters.programs,
  ...git.programs,
  ...go.programs,
  ...infrastructure.programs,
  ...javascript.programs,
  ...javascriptTests.programs,
  ...jvm.programs,
  ...machine.programs,
  ...network.programs,
  ...packages.programs,
  ...perl.programs,
  ...php.programs,
  ...powershell.programs,
  ...processes.programs,
  ...python.programs,
  ...pythonCheckers.programs,
  ...pythonPackages.programs,
  ...pythonTests.programs,
  ...ruby.programs,
  ...rust.programs,
  ...search.programs,
  ...shells.programs,
  ...system.programs,
  ...tasks.programs,
  ...textTools.programs,
  ...windows.programs,
  ...wrappers.programs,
]

/** Where the programs that ran do not tell whose line it is, it belongs to the first rule that applies. */
const FAILURES: FailureRule[] = [
  ...harmless.failures,
  ...unformatted.failures,
  ...coverage.failures,
  ...pythonTests.failures,
  ...python.failures,
  ...pythonCheckers.failures,
  ...pythonPackages.failures,
  ...javascriptTests.failures,
  ...javascriptCheckers.failures,
  ...javascript.failures,
  ...go.failures,
  ...rust.failures,
  ...c.failures,
  ...jvm.failures,
  ...dotnet.failures,
  ...ruby.failures,
  ...php.failures,
  ...perl.failures,
  ...documents.failures,
  ...tasks.failures,
  ...packages.failures,
  ...gitFailures.failures,
  ...shells.failures,
  ...powershell.failures,
  ...windows.failures,
  ...usage.failures,
  ...network.failures,
  ...archives.failures,
  ...databases.failures,
  ...forges.failures,
  ...infrastructure.failures,
  ...systemErrors.failures,
  ...general.failures,
]

const SUCCESSES: SuccessLine[] = [
  ...pythonTests.successes,
  ...pythonCheckers.successes,
  ...pythonPackages.successes,
  ...javascriptTests.successes,
  ...javascriptCheckers.successes,
  ...javascript.successes,
  ...go.successes,
  ...rust.successes,
  ...c.successes,
  ...jvm.successes,
  ...dotnet.successes,
  ...ruby.successes,
  ...php.successes,
  ...perl.successes,
  ...documents.successes,
  ...git.successes,
  ...powershell.successes,
  ...forges.successes,
  ...infrastructure.successes,
]

const ANSWERS: ListedAnswer[] = [
  ...search.answers,
  ...compare.answers,
  ...builtins.answers,
  ...textTools.answers,
  ...system.answers,
  ...processes.answers,
  ...files.answers,
  ...gitAnswers.answers,
  ...pythonPackages.answers,
  ...javascript.answers,
  ...ruby.answers,
  ...packages.answers,
  ...powershell.answers,
  ...windows.answers,
  ...network.answers,
  ...databases.answers,
  ...forges.answers,
  ...formatters.answers,
  ...infrastructure.answers,
]

const MEANINGS: CodeMeanings[] = [
  ...archives.meanings,
  ...cloud.meanings,
  ...git.meanings,
  ...go.meanings,
  ...javascriptCheckers.meanings,
  ...network.meanings,
  ...python.meanings,
  ...pythonCheckers.meanings,
  ...pythonTests.meanings,
  ...rust.meanings,
  ...tasks.meanings,
  ...textTools.meanings,
  ...windows.meanings,
  ...wrappers.meanings,
]

export function failureCatalogue(platform: NodeJS.Platform): FailureCatalogue {
  const commands = [...PROGRAMS.flatMap(program => program.names), ...FAILURES.flatMap(rule => rule.programs ?? [])]
  return {
    ...createCatalogue(PROGRAMS, ANSWERS, PHRASES, platform),
    rules: FAILURES.toSorted((a, b) => Number(isCatchAll(a)) - Number(isCatchAll(b))),
    successes: SUCCESSES,
    toolNames: new Set(commands.map(command => command.split(' ')[0]!)),
    successOf: new Map(SUCCESSES.flatMap(success => success.commands.map(command => [command, success]))),
    meaningsOf: new Map(MEANINGS.flatMap(meanings => meanings.commands.map(command => [command, meanings]))),
    systemCodes,
    unconfirmed: general.UNCONFIRMED,
    hiddenStatus: general.HIDDEN_STATUS,
  }
}

export function answerCatalogue(platform: NodeJS.Platform): AnswerCatalogue {
  const catalogue = createCatalogue(PROGRAMS, ANSWERS, PHRASES, platform)
  return {
    ...catalogue,
    rules: ANSWERS.filter(isRule),
    ...ANSWER_FACTS,
  }
}
