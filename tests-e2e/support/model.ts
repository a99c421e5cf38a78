// A scripted model on loopback, which records what it is sent.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

/** A string is shorthand for a bash call. */
const toCall = call =>
  typeof call === 'string' ? { name: 'bash', args: { command: call, description: 'Run it' } } : call

/** Files the answers to one step, then issues the next. A step is a call, or a function of the results that returns one. */
function player(script) {
  const log = { results: [] }
  let step = 0
  let pending
  async function reply({ messages }) {
    log.messages = messages
    log.systemPrompt = messages.find(message => message.role === 'system')?.content
    const fresh = messages.slice(messages.findLastIndex(message => message.role === 'assistant') + 1)
    const userMessages = fresh.filter(message => message.role === 'user').map(message => message.content)
    if (pending)
      log.results.push({ text: fresh.find(message => message.tool_call_id === pending)?.content, userMessages })
    const next = script[step++]
    if (next === undefined) return { content: 'Done.' }
    const { name, args } = toCall(typeof next === 'function' ? await next(log.results) : next)
    pending = `call_${crypto.randomUUID()}`
    return {
      tool_calls: [{ index: 0, id: pending, type: 'function', function: { name, arguments: JSON.stringify(args) } }],
    }
  }
  return { log, reply }
}

/** `scripts` maps an agent's exact prompt to its steps. */
export async function startModel(scripts) {
  const players = new Map(Object.entries(scripts).map(([prompt, script]) => [prompt, player(script)]))
  const server = createServer(async (request, response) => {
    try {
      const body = await json(request)
      // A request for a title offers no tools.
      const prompt =
        body.tools?.length &&
        body.messages.findLast(message => message.role === 'user' && players.has(message.content))?.content
      const delta = prompt ? await players.get(prompt).reply(body) : { content: 'Check the project' }
      const chunks = [
        { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
        {
          choices: [{ index: 0, delta: {}, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }],
          usage: { prompt_tokens: 1, completion_tokens: 1 },
        },
      ]
      response.writeHead(200, { 'content-type': 'text/event-stream' })
      response.end(`${chunks.map(chunk => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`)
    } catch (error) {
      response.writeHead(400).end(JSON.stringify({ error: { message: `scripted model: ${error.message}` } }))
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    log: prompt => players.get(prompt).log,
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
