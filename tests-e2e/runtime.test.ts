// The built plugins in the real ToolRuntime, with real bash and other listeners around them.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { needs, scratch } from '../packages/core/test/support.ts'
import { ANNOTATED, BLOCKED, CRASH, NO_MATCH, UNTOUCHED } from './support/dsh.ts'
import { built, startRuntime } from './tools/runtime.ts'

const [loud, benign] = [await built('loud-failure'), await built('benign-exit')]
const message = text => ({
  id: text,
  role: 'user',
  content: [{ type: 'text', text }],
  source: { kind: 'plugin', plugin: 'other' },
})

async function start(config, downstream) {
  const runtime = await startRuntime([[loud, config], [benign]])
  if (downstream) runtime.ctx.on('tools/post-execute', async (_exec, result) => downstream(result))
  onTestFinished(() => runtime.ctx.fiber.dispose())
  return runtime
}

test('a block and an annotation are each one text block, and a notice leaves the result alone', async () => {
  const { sh } = await start()
  expect((await sh(CRASH)).result).toMatchObject({
    isError: true,
    content: [{ type: 'text', text: expect.stringMatching(BLOCKED) }],
  })
  expect((await sh(NO_MATCH)).result).toMatchObject({
    isError: false,
    content: [{ type: 'text', text: expect.stringMatching(ANNOTATED) }],
  })
  expect((await sh('cat missing; true')).result).toMatchObject({
    isError: false,
    content: [{ text: '[stderr]\ncat: missing: No such file or directory\n' }],
    additionalContexts: [
      {
        role: 'user',
        source: {
          kind: 'plugin',
          plugin: 'loud-failure',
          form: 'notice',
          summary: expect.stringMatching(/^.{1,120}$/),
        },
      },
    ],
  })
})

test.each([
  ['a marker that output imitates', 'echo -n "[exit code: 1]" | grep -z exit | tr -d "\\0"', {}],
  ['a timeout', 'sleep 5; grep zz /dev/null', { timeoutMs: 100 }],
  ['a tool error', NO_MATCH, { workdir: '/missing' }],
])('%s is not annotated', async (_, command, args) => {
  expect((await (await start()).sh(command, args)).text).not.toContain('(exit 1 =')
})

test('unmounting removes the listeners and the prompt section, and mounting again restores them', async () => {
  const { ctx, sh } = await startRuntime([])
  const prompt = async () => JSON.stringify(await ctx.systemPrompt.assemble())
  for (let round = 0; round < 2; round++) {
    const fibers = [await ctx.plugin(loud, {}), await ctx.plugin(benign, {})]
    expect((await sh(CRASH)).text.match(/\[loud-failure\]/g)).toHaveLength(1)
    expect(await prompt()).toMatch(/job_output[^]*no matching lines/)
    for (const fiber of fibers) await fiber.dispose()
    expect([(await sh(CRASH)).result.isError, (await sh(NO_MATCH)).text]).toEqual([false, UNTOUCHED])
    expect(await prompt()).not.toContain('no matching lines')
  }
  await ctx.fiber.dispose()
})

test('a call that runs through a reload does not bring back the old config', async () => {
  const { ctx, sh } = await startRuntime([])
  onTestFinished(() => ctx.fiber.dispose())
  const fiber = await ctx.plugin(loud, { rules: [{ id: 'old', pattern: 'hello', message: 'm' }] })
  ctx.once('tools/execute', async (_exec, next) => {
    fiber.update({})
    await fiber.await()
    return next()
  })
  await sh('true')
  expect((await sh('echo hello')).notices).toEqual([])
})

describe('with another listener', () => {
  test('its block stands', async () => {
    const { sh } = await start({}, () => ({ kind: 'block', feedback: [{ type: 'text', text: 'refused' }] }))
    expect([(await sh(CRASH)).text, (await sh(NO_MATCH)).text]).toEqual(['refused', 'refused'])
  })

  test('its contexts are kept, once', async () => {
    const { sh } = await start({}, () => ({ kind: 'accept', additionalContexts: [message('theirs')] }))
    for (const command of [CRASH, NO_MATCH]) expect((await sh(command)).notices).toEqual(['theirs'])
  })

  test.each([
    [
      'content',
      ({ content }) => ({
        kind: 'accept',
        content: [{ type: 'text', text: content[0].text.replaceAll('SECRET', '***') }],
      }),
    ],
    [
      'value',
      ({ value }) => ({ kind: 'accept', value: JSON.parse(JSON.stringify(value).replaceAll('SECRET', '***')) }),
    ],
  ])('an excerpt does not bring back what it removed from the %s', async (_, redact) => {
    const { sh } = await start(
      { scanValue: true, rules: [{ id: 'mine', pattern: 'KeyError.*', message: 'm' }] },
      redact,
    )
    const { result } = await sh('python3 -c "raise KeyError(\'secret\'.upper())" | tail')
    expect(result.isError).toBe(true)
    expect(JSON.stringify(result)).toContain("KeyError: '***'")
    expect(JSON.stringify(result)).not.toContain('SECRET')
  })

  test('it goes first even if it puts itself outermost for each call', async () => {
    const { ctx, sh } = await start()
    const redact = async (_exec, { content }, next) => {
      const decision = await next()
      const text = content[0].text.replaceAll('SECRET', '***')
      return decision.kind === 'accept' ? { ...decision, content: [{ type: 'text', text }] } : decision
    }
    ctx.on('tools/execute', (_exec, next) =>
      next().finally(() => ctx.once('tools/post-execute', redact, { prepend: true })),
    )
    for (let round = 0; round < 2; round++) {
      const { result } = await sh('python3 -c "raise KeyError(\'secret\'.upper())" | tail')
      expect([result.isError, JSON.stringify(result).includes('SECRET')]).toEqual([true, false])
    }
  })

  test('an error that it removed is still a veto', async () => {
    const { sh } = await start({}, () => ({ kind: 'accept', content: [{ type: 'text', text: UNTOUCHED }] }))
    expect((await sh('cd missing && grep zz f')).text).toBe(UNTOUCHED)
  })
})

test('an exception in our code leaves the result as it was', async () => {
  const { ctx, sh } = await start()
  const warn = vi.spyOn(ctx.logger, 'warn')
  vi.spyOn(crypto, 'randomUUID').mockImplementation(() => {
    throw new Error('injected')
  })
  onTestFinished(() => {
    vi.restoreAllMocks()
  })
  expect(await sh('cat missing; true')).toMatchObject({
    text: '[stderr]\ncat: missing: No such file or directory\n',
    notices: [],
    result: { isError: false },
  })
  expect(String(warn.mock.calls)).toContain('injected')
})

describe('a background job', () => {
  /** Each part is a command and the text that it prints. The job waits after each until that text has been read. */
  async function reads(parts, last, config) {
    const { sh, call } = await start(config)
    const workdir = scratch()
    const script = parts.map(([command], n) => `${command}; until test -f go${n}; do sleep 0.02; done; `).join('')
    await sh(script + last, { workdir, run_in_background: true })
    const verdictOf = ({ result, text, notices }) =>
      result.isError ? 'block' : notices.length > 0 ? 'notice' : text.includes('(exit 1 =') ? 'annotation' : 'nothing'
    const verdicts = []
    for (const [n, [, printed]] of parts.entries()) {
      const seen = []
      const read = async () => seen[seen.push(await call('job_output', { job_id: 'bash-1' })) - 1].text
      await expect.poll(read, { timeout: 60_000 }).toContain(printed)
      verdicts.push(
        seen
          .map(verdictOf)
          .filter(verdict => verdict !== 'nothing')
          .join() || 'nothing',
      )
      writeFileSync(join(workdir, `go${n}`), '')
    }
    for (let n = 0; n < 2; n++) verdicts.push(verdictOf(await call('job_output', { job_id: 'bash-1', wait: true })))
    return verdicts
  }

  test('a line split across two reads is found', async () => {
    const verdicts = await reads([['printf "Traceback (most" >&2', 'most']], 'echo " recent call last):" >&2')
    expect(verdicts).toEqual(['nothing', 'notice', 'nothing'])
  })

  test("a user's rule also sees across reads, and reports once", async () => {
    const config = { rules: [{ id: 'mine', pattern: 'broken', message: 'm' }] }
    const verdicts = await reads(
      [
        ['printf bro', 'bro'],
        ['echo ken', 'ken'],
      ],
      'echo more',
      config,
    )
    expect(verdicts).toEqual(['nothing', 'notice', 'nothing', 'nothing'])
  })

  test('nothing is reported twice', async () => {
    const verdicts = await reads(
      [
        [`${CRASH}; echo end >&2`, 'end\n'],
        ['echo more', 'more'],
      ],
      'true',
    )
    expect(verdicts).toEqual([expect.stringMatching(/^(?:block|notice)$/), 'nothing', 'nothing', 'nothing'])
  })

  test('an early diagnostic vetoes a later annotation, also on a repeated read', async () => {
    const [early, ...later] = await reads([['cat missing', 'directory\n']], NO_MATCH)
    expect([early, later.includes('annotation')]).toEqual(['notice', false])
    expect(await reads([['echo first', 'first']], NO_MATCH)).toEqual(['nothing', 'annotation', 'nothing'])
  })

  test('a job that started before a reload is not annotated', async () => {
    const { ctx, sh, call } = await startRuntime([])
    await sh(NO_MATCH, { run_in_background: true })
    await ctx.plugin(benign, {})
    expect((await call('job_output', { job_id: 'bash-1', wait: true })).text).toBe(
      '(no new output)\n[status: completed, exit code: 1]',
    )
    await ctx.fiber.dispose()
  })
})

describe('long output', () => {
  const LONG = '{ python3 -c "1/0"; echo early-word; seq 30000; } 2>&1 | cat'

  test('without a cap, a block keeps it whole', async () => {
    const { text } = await (await start()).sh(LONG)
    expect(text.slice(0, 400)).toMatch(/^\[loud-failure\] [^]*line \d of /)
    expect(text.length).toBeGreaterThan(64_000)
  })

  test('user rules see the cut part too, and scanSpill: false turns that off', async () => {
    const config = { builtinRules: false, rules: [{ id: 'mine', pattern: 'early-word', message: 'm' }] }
    expect((await (await start(config)).sh(LONG)).notices).toEqual([expect.stringMatching(/\(mine; .*line \d of /)])
    expect(await (await start({ scanSpill: false, recordStatuses: false })).sh(LONG)).toMatchObject({
      notices: [],
      result: { isError: false },
    })
  })

  test('a path in the text is never opened', async () => {
    const path = join(scratch(), 'old.log')
    writeFileSync(path, 'Traceback (most recent call last):\n')
    expect(
      await (await start()).sh(`python3 -c "print('[output truncated; full output: ${path}]')" | cat`),
    ).toMatchObject({ notices: [], result: { isError: false } })
  })
})

test("the errors of the harness's own PowerShell preamble count for nothing", async context => {
  needs(context, 'pwsh')
  // Windows' read-only sandbox starts PowerShell in this mode.
  const pwshPath = join(scratch(), 'constrained')
  const mode = String.raw`\$ExecutionContext.SessionState.LanguageMode = 'ConstrainedLanguage'`
  writeFileSync(pwshPath, `#!/bin/sh\nexec pwsh "$1" "$2" "$3" "$4" "${mode}; $5"\n`, { mode: 0o755 })
  const { ctx, sh } = await startRuntime([[loud], [benign]], 'pwsh', { pwshPath })
  onTestFinished(() => ctx.fiber.dispose())
  expect(await sh('Write-Output hello')).toMatchObject({
    text: expect.stringMatching(/^hello\n[^]*Cannot create type/),
    notices: [],
    result: { isError: false },
  })
  expect((await sh(NO_MATCH)).text).toContain('(exit 1 = no matching lines')
  expect((await sh('Copy-Item a b; "done"')).text).toMatch(/^\[loud-failure\] Copy-Item failed: Cannot find path/)
})
