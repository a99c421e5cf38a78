// Each code's meaning is shown here against the real program.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { createServer as createSocketServer } from 'node:net'
import { delimiter, join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { project } from '../../benign-exit/test/project.ts'
import { examplesOf, FAMILIES, needs, runAsync } from '../../core/test/support.ts'

const RUNS = examplesOf('meanings')
const ENTRIES = Object.values(FAMILIES)
  .flatMap(family => [...(family.meanings ?? []), ...(family.systemCodes ?? [])])
  .map(entry => ({ ...entry, key: entry.name ?? entry.commands[0] }))

const REPLIES = {
  '/401': response => response.writeHead(401, { 'www-authenticate': 'Basic realm="a"' }).end(),
  '/404': response => response.writeHead(404).end(),
  '/loop': response => response.writeHead(302, { location: '/loop' }).end(),
  '/short': response => response.writeHead(200, { 'content-length': 9 }).write('a', () => response.socket.end()),
  '/empty': response => response.socket.end(),
  '/reset': response => response.socket.resetAndDestroy(),
  '/slow': () => {},
}

async function urlOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return `http://127.0.0.1:${server.address().port}`
}

const server = createServer((request, response) => (REPLIES[request.url] ?? (each => each.end('text')))(response))
const closed = createSocketServer()
const env = {
  URL: await urlOf(server),
  CLOSED: await urlOf(closed),
  no_proxy: '127.0.0.1',
  PATH: `${process.env.PATH}${delimiter}${join(import.meta.dirname, '../../../node_modules/.bin')}`,
}
closed.close()
afterAll(() => server.close().closeAllConnections())

test.for(ENTRIES)('every code of $key is run, unless its source says that it was not', ({ key, codes, source }) => {
  const unproven = Object.keys(codes).filter(code => !RUNS[key]?.[code])
  expect(unproven.length > 0).toBe(/\bnot run\b/.test(source))
})

test.for(ENTRIES.filter(({ key }) => RUNS[key]))('$key exits with each of its codes', async (entry, context) => {
  if (entry.commands) needs(context, ...(entry.key === 'tsc' ? [] : [entry.key.split(' ')[0]]))
  const codes = {}
  const cwd = project()
  for (const [code, command] of Object.entries(RUNS[entry.key])) {
    // The last `exit` keeps bash from handing its process to a program that a signal ends.
    const { exitCode } = await runAsync(`rm -f *.py *.zip *.mjs *.ts; ${command}; exit`, { cwd, env })
    codes[code] = String(exitCode)
  }
  expect(Object.values(codes)).toEqual(Object.keys(codes))
})
