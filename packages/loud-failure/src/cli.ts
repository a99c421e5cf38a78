#!/usr/bin/env node
import { main } from 'dsh-exit-core/cli'
import { PRODUCT } from './plugin.ts'

await main(PRODUCT)
