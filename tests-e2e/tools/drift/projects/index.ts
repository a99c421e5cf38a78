import * as documents from './documents.ts'
import * as git from './git.ts'
import * as go from './go.ts'
import * as javascript from './javascript.ts'
import * as javascriptCheckers from './javascript-checkers.ts'
import * as javascriptTests from './javascript-tests.ts'
import type { Project } from './project.ts'
import * as python from './python.ts'
import * as rust from './rust.ts'

export const PROJECTS: Project[] = [
  ...git.projects,
  ...python.projects,
  ...javascript.projects,
  ...javascriptTests.projects,
  ...javascriptCheckers.projects,
  ...go.projects,
  ...rust.projects,
  ...documents.projects,
]
