import type { Query } from 'dsh-exit-core'
import { rules as compare } from './compare.ts'
import { rules as conditions } from './conditions.ts'
import { rules as git } from './git.ts'
import { rules as lookup } from './lookup.ts'
import { rules as packages } from './packages.ts'
import { rules as search } from './search.ts'
import { rules as services } from './services.ts'

export const BUILTIN_RULES: readonly Query[] = [
  ...search,
  ...compare,
  ...conditions,
  ...lookup,
  ...git,
  ...packages,
  ...services,
]
