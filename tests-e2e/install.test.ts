import { execFileSync } from 'node:child_process'
import { appendFileSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, inject, test } from 'vitest'
import { run, scratch } from '../packages/core/test/support.ts'
import { ANNOTATED, BLOCKED, BOTH, CRASH, createHome, NO_MATCH, noticesOf, UNTOUCHED } from './support/dsh.ts'
import { ROOT } from './support/paths.ts'
import { CURRENT, RELEASES } from './support/releases.ts'

const PACKAGES = { 'loud-failure': 'dsh-plugin-loud-failure', 'benign-exit': 'dsh-benign-exit' }

async function expectActive(home, plugins, options) {
  const { exitCode, output, texts, systemPrompt } = await home.run([CRASH, NO_MATCH], options)
  expect(exitCode, output).toBe(0)
  expect(texts[0]).toMatch(plugins.includes('loud-failure') ? BLOCKED : /^\[stderr\]\nTraceback/)
  expect(texts[1]).toEqual(plugins.includes('benign-exit') ? expect.stringMatching(ANNOTATED) : UNTOUCHED)
  expect(systemPrompt.includes('(exit 1 = no matching lines')).toBe(plugins.includes('benign-exit'))
  return output
}

/** The working tree, as a new repository with one commit. */
function copyOfCheckout() {
  const folder = join(scratch(), 'Li Lei')
  mkdirSync(folder)
  const copy = 'git ls-files -coz --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$TO"'
  const commit = 'git init -q && git add -A && git -c user.name=Test -c user.email=test@example.com commit -qm copy'
  expect(run(`${copy} && cd "$TO" && ${commit}`, { cwd: ROOT, env: { TO: folder } }).exitCode).toBe(0)
  return folder
}

describe.each(RELEASES)('on dsh $version', release => {
  test.for([['loud-failure'], ['benign-exit'], BOTH].map(plugins => ({ plugins })))(
    '$plugins: added from tarballs, then removed',
    async ({ plugins }, context) => {
      const home = await createHome(context, plugins, { release, allRows: plugins === BOTH })
      await expectActive(home, plugins)
      for (const [index, name] of plugins.entries()) {
        expect(await home.plugin('remove', PACKAGES[name])).toMatchObject({ exitCode: 0 })
        await expectActive(home, plugins.slice(index + 1))
      }
    },
  )

  test('bad configuration is one line that names the plugin, the rule or key, and the cause', async context => {
    const home = await createHome(context, BOTH, { release })
    for (const [row, message] of [
      [
        { id: 'loud-failure', config: { rules: [{ id: 'mine', pattern: '(', message: 'm' }] } },
        /loud-failure: rule "mine": invalid pattern/,
      ],
      [
        { id: 'loud-failure', config: { excerptChars: '120' } },
        /loud-failure: excerptChars expected number but got the text "120"/,
      ],
      [{ id: 'dsh-benign-exit', config: { anotate: true } }, /dsh-benign-exit: unknown key "anotate"/],
    ]) {
      const { exitCode, output, texts } = await home.run(['echo up'], { patch: [row] })
      expect(output).toMatch(message)
      // rc.8 stops the boot. Later releases go on.
      expect([exitCode === 0, texts]).toEqual(release === CURRENT ? [true, ['up\n']] : [false, []])
      if (release === CURRENT)
        expect(output.split('\n').filter(line => message.test(line) || /^\s+at /.test(line))).toHaveLength(1)
    }
  })

  test("the README's install command installs, then upgrades, and needs no checkout afterwards; its twin removes", async context => {
    const home = await createHome(context, [], { release })
    const checkout = copyOfCheckout()
    const [, script] = /npx -y pnpm@\S+ (\S+) --profile web$/m.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'))
    const runScript = (name, cwd, ...plugins) => {
      const command = `pnpm ${name} --profile headless --dsh '${release.program}' ${plugins.join(' ')}`
      const { exitCode, stdout, stderr } = run(command, {
        cwd,
        env: { DSH_HOME: home.home, DSH_TELEMETRY_DISABLED: '1' },
      })
      expect(exitCode, stdout + stderr).toBe(0)
      return stdout
    }
    const install = (...plugins) => runScript(script, checkout, ...plugins)
    // An earlier install, from a tarball that has since gone.
    const old = join(scratch(), 'old.tgz')
    copyFileSync(inject('tarballs')['benign-exit'], old)
    await home.plugin('add', old)
    rmSync(old)

    expect(install()).toMatch(
      /loud-failure [\d.]+ in the headless profile\.\n.*benign-exit .*, in place of \d+\.\d+\.\d+\./,
    )
    appendFileSync(join(checkout, 'packages/benign-exit/src/index.ts'), "console.error('the upgraded code')\n")
    install('benign-exit')
    rmSync(checkout, { recursive: true })
    rmSync(home.profileFile('node_modules'), { recursive: true })
    expect(await home.plugin('install')).toMatchObject({ exitCode: 0 })
    expect(await expectActive(home, BOTH)).toContain('the upgraded code')
    expect(readdirSync(join(home.home, 'exit-plugins/headless'))).toHaveLength(2)

    // The script is run as it is, because its `pnpm install` would touch the checkout that other tests are using.
    const remove = (...plugins) => runScript('tsx packages/core/build/uninstall.ts', ROOT, ...plugins)
    expect(remove('benign-exit')).toContain('Removed benign-exit')
    expect(readdirSync(join(home.home, 'exit-plugins/headless'))).toEqual([expect.stringContaining('loud-failure')])
    expect(remove()).toMatch(/Removed loud-failure[^]*benign-exit is not installed/)
    expect(readdirSync(home.home)).not.toContain('exit-plugins')
    await expectActive(home, [])
  })

  test('the repeat-tool reminder still fires on blocked calls', async context => {
    const { results } = await (await createHome(context, BOTH, { release })).run([CRASH, CRASH, CRASH])
    for (const { text } of results) expect(text).toMatch(BLOCKED)
    expect(results.map(result => result.userMessages.some(text => /repeat/i.test(text)))).toEqual([false, false, true])
  })

  test('a session with our notices in it reopens, also once the plugins are gone', async context => {
    const home = await createHome(context, BOTH, { release })
    const first = await home.run(['cat missing; true', CRASH, NO_MATCH])
    const [notice] = noticesOf(first.results[0])
    expect(notice).toContain('no-such-file-with-success')
    await home.plugin('remove', ...Object.values(PACKAGES))

    const [workspace] = readdirSync(join(home.home, 'sessions'))
    const [reopen] = readdirSync(join(home.home, 'sessions', workspace))
    const second = await home.run(['echo again'], {
      task: 'Go on.',
      ...(release === CURRENT ? { flags: ['--session-id', reopen] } : { session: { reopen } }),
    })
    expect(second.texts, second.output).toEqual(['again\n'])
    expect(second.items.map(item => item.text)).toEqual(expect.arrayContaining([notice, ...first.texts]))
  })
})

test.for(BOTH)('%s: from a git URL with path:', async (name, context) => {
  const home = await createHome(context)
  const repository = copyOfCheckout()
  const commit = run('git rev-parse HEAD', { cwd: repository }).stdout
  const url = `git+${pathToFileURL(repository)}`
  const spec = `${url}#path:packages/${name}`
  const wholeName = `${PACKAGES[name]}@${url}#${commit.trim()}&path:packages/${name}`

  // As the manual says: pnpm refuses to build a git dependency until it is allowed by its whole name.
  expect((await home.plugin('add', spec)).output).toMatch(/allowBuilds|onlyBuiltDependencies/)
  appendFileSync(home.profileFile('pnpm-workspace.yaml'), `\nallowBuilds:\n  '${wholeName}': true\n`)
  const added = await home.plugin('add', spec)
  expect(added.exitCode, added.output).toBe(0)
  await expectActive(home, [name])
})

test.for(BOTH)('%s: from a checkout through a --patch overlay', async (name, context) => {
  await expectActive(await createHome(context), [name], {
    patch: [{ insert: [{ id: name, name: pathToFileURL(join(ROOT, 'packages', name, 'lib/index.js')).href }] }],
  })
})

test.for(BOTH)('%s: the tarball stands alone', name => {
  const folder = scratch()
  execFileSync('tar', ['-xzf', inject('tarballs')[name], '-C', folder, '--strip-components=1'])
  const read = path => readFileSync(join(folder, path), 'utf8')
  const manifest = JSON.parse(read('package.json'))
  expect(manifest.dependencies).toBeUndefined()
  expect(Object.keys(manifest.peerDependencies).filter(peer => peer.includes('/dsh'))).toEqual([])
  expect(manifest.engines.dsh).toBe('>=0.1.0-rc.6')
  expect(manifest.keywords).toContain('dsh-plugin')
  expect(readdirSync(folder)).toEqual(
    expect.arrayContaining(['LICENSE', 'README.md', 'README.zh.md', 'cordis.patch.yml']),
  )
  expect(read('lib/THIRD_PARTY_LICENSES')).toMatch(/schemastery[^]*commander[^]*unbash[^]*yaml/)

  const code = file => read(`lib/${file}`)
  const scripts = readdirSync(join(folder, 'lib')).filter(file => file.endsWith('.js'))
  for (const file of scripts) {
    expect(code(file).match(/^import .*["'](?!node:|\.\/)[^"']+["'];?$/gm)).toBeNull()
    const found = pattern => pattern.exec(code(file))?.[0]
    expect(found(/nosuch|ZeroDivisionError/), 'examples must not ship').toBeUndefined()
    // Both need the list of answers, to know which codes are failures.
    const others = name === 'loud-failure' ? /not an error to debug/ : /pytest-failed|Traceback|BUILD SUCCESS/
    expect(found(others), "the other plugin's words and rules must not ship").toBeUndefined()
    if (file !== 'cli.js')
      expect(found(/CommanderError|cli\.js/), 'the entry must not load the command line').toBeUndefined()
  }
})
