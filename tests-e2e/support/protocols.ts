// The two protocols in which harness releases talk to a model. `read` flattens a request into items of
// `{ role, text, callId }`, and `write` streams a reply that makes the given tool calls, or says that it is done.
const DONE = 'Done.'
const textOf = content =>
  typeof content === 'string' ? content : (content ?? []).map(block => block.text ?? '').join('')

export const CHAT = {
  read: ({ messages }) =>
    messages.map(({ role, content, tool_call_id }) => ({ role, text: content, callId: tool_call_id })),
  write(calls) {
    const tool_calls = calls.map(({ id, name, args }, index) => ({
      index,
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    }))
    const delta = calls.length > 0 ? { tool_calls } : { content: DONE }
    const finish_reason = calls.length > 0 ? 'tool_calls' : 'stop'
    const chunks = [
      { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
      { choices: [{ index: 0, delta: {}, finish_reason }], usage: { prompt_tokens: 1, completion_tokens: 1 } },
    ]
    return `${chunks.map(chunk => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`
  },
}

function itemsOf({ role, content }) {
  if (typeof content === 'string') return [{ role, text: content }]
  return content.map(block =>
    block.type === 'tool_result'
      ? { role: 'tool', text: textOf(block.content), callId: block.tool_use_id }
      : { role, text: block.text },
  )
}

export const MESSAGES = {
  read: ({ system, messages }) => [{ role: 'system', text: textOf(system) }, ...messages.flatMap(itemsOf)],
  write(calls) {
    const blocks = calls.map(({ id, name, args }) => [
      { type: 'tool_use', id, name, input: {} },
      { type: 'input_json_delta', partial_json: JSON.stringify(args) },
    ])
    if (calls.length === 0)
      blocks.push([
        { type: 'text', text: '' },
        { type: 'text_delta', text: DONE },
      ])
    const usage = { input_tokens: 1, output_tokens: 1 }
    const events = [
      { type: 'message_start', message: { id: 'scripted', type: 'message', role: 'assistant', content: [], usage } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ]
    return events.map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
  },
}
