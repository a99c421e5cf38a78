// A scripted model on loopback, which records what it is sent.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { CHAT, MESSAGES } from './protocols.ts'

/** A string is shorthand for a bash call. */
const toCall = call =>
  typeof call === 'string' ? { name: 'bash', args: { command: call, description: 'Run it' } } : call

/** A list as a script. An entry that is a function is given the results so far. */
async function* inOrder(steps, results) {
  for (const step of steps) yield typeof step === 'function' ? await step(results) : step
}

/**
 * Files the answers to one step, then issues the next. A step is a call, or a list of calls as one batch. A script
 * is a list of steps, or a generator function that yields each and is given its result.
 */
function player(script) {
  const log = { results: [] }
  const steps = Array.isArray(script) ? inOrder(script, log.results) : script()
  let pending = []
  async function reply(items) {
    log.items = items
    log.systemPrompt = items.find(item => item.role === 'system')?.text
    const fresh = items.slice(items.findLastIndex(item => item.role === 'assistant') + 1)
    const userMessages = fresh.filter(item => item.role === 'user').map(item => item.text)
    for (const { id } of pending) log.results.push({ text: fresh.find(item => item.callId === id)?.text, userMessages })
    const { value = [] } = await steps.next(log.results.at(-1))
    pending = [value].flat().map(call => ({ id: `call_${crypto.randomUUID()}`, ...toCall(call) }))
    return pending
  }
  return { log, reply }
}

/** `scripts` maps an agent's exact prompt to its script. `failures` collects what the scripts throw. */
export async function startModel(scripts) {
  const players = new Map(Object.entries(scripts).map(([prompt, script]) => [prompt, player(script)]))
  const failures = []
  const server = createServer(async (request, response) => {
    try {
      const body = await json(request)
      const protocol = request.url.endsWith('/messages') ? MESSAGES : CHAT
      const items = protocol.read(body)
      // A request for a title offers no tools.
      const prompt = body.tools?.length && items.findLast(item => item.role === 'user' && players.has(item.text))?.text
      const calls = prompt ? await players.get(prompt).reply(items) : []
      response.writeHead(200, { 'content-type': 'text/event-stream' }).end(protocol.write(calls))
    } catch (error) {
      failures.push(error)
      response.writeHead(400).end(JSON.stringify({ error: { message: `scripted model: ${error.message}` } }))
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    log: prompt => players.get(prompt).log,
    failures,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
