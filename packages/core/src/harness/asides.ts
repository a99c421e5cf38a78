// What a conversation is told once about the plugin itself: bad configuration, or a skipped project file.
// The web UI shows a notice to the person too, and no other message of a plugin's.
import type { Notice } from '../plugin/verdict.ts'
import { oneLine } from '../text/text.ts'
import { noticeMessage, takesNotices } from './compat.ts'
import { onPreStep } from './host.ts'
import type { Mounted } from './mounted.ts'

const MAX_FAULT_CHARS = 200
const MAX_SUMMARY_CHARS = 120

export const DEAD_SHELL =
  'The shell is not starting: a test command that prints and fails came back empty, with exit 0. Every call will look like a success, and none runs.'

export function aside(plugin: string, fact: string): Notice {
  return { text: `[${plugin}] ${fact}`, summary: oneLine(fact, MAX_SUMMARY_CHARS) }
}

/** Each fault starts with the plugin's row id. */
export function aboutFaults(plugin: string, [first, ...others]: string[]): string[] {
  if (first === undefined) return []
  const fault = oneLine(first.slice(first.indexOf(': ') + 2), MAX_FAULT_CHARS)
  const more = others.length > 0 ? ` /${plugin} lists ${others.length} more.` : ''
  return [`Bad configuration: ${fault}. The rest of it is in force.${more}`]
}

/** Says them before the agent's next step. Where that cannot be done, they go with its next result. */
export function tellAsides({ ctx, product, place, concerns, takeAsides }: Mounted): void {
  onPreStep(ctx, async ({ agent }, next) => {
    const decision = await next()
    try {
      if (!decision.messages?.length || !takesNotices(agent) || !concerns(agent)) return decision
      const messages = takeAsides(agent).map(notice => noticeMessage(product.name, notice, agent))
      return messages.length === 0 ? decision : { ...decision, messages: [...decision.messages, ...messages] }
    } catch (error) {
      place.onError(error)
      return decision
    }
  })
}
