// Gives separately bundled plugins a fixed order. Listeners nest in registration order, which changes
// on reload, so each one only enrols its stage, and the outermost runs them all.
import { shared } from './between-plugins.ts'

/** What the earlier stages found, about one result or one announcement. */
export interface Notes {
  answered?: boolean
  blocked?: boolean
}

/** One plugin's turn at a decision of the harness. */
export interface Stage<Decision> {
  id: string
  order: number
  run: (decision: Decision, notesOn: (subject: object) => Notes) => Promise<Decision>
  onError: (error: unknown) => void
}

/** The body of a waterfall's listener. `occasion` is the same object for every listener, such as the tool call. */
export async function takeTurn<Decision>(
  occasion: object,
  stage: Stage<Decision>,
  next: () => Promise<Decision>,
): Promise<Decision> {
  const enrolled = shared.enrolled.get(occasion) as Stage<Decision>[] | undefined
  if (enrolled) {
    enrolled.push(stage)
    return next()
  }

  const stages = [stage]
  shared.enrolled.set(occasion, stages)
  let decision: Decision
  try {
    decision = await next()
  } finally {
    shared.enrolled.delete(occasion)
  }

  const notes = new Map<object, Notes>()
  const notesOn = (subject: object): Notes => notes.get(subject) ?? notes.set(subject, {}).get(subject)!
  stages.sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1))
  for (const { run, onError } of stages) {
    try {
      decision = await run(decision, notesOn)
    } catch (error) {
      // A listener that throws costs the model the command's output, or fails the turn.
      onError(error)
    }
  }
  return decision
}
