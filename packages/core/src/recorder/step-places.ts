// The engines have their own analysis of the command, so a step is known by its place.
import type { Step } from '../shell/step.ts'
import type { Flow } from '../shell/flow.ts'
import type { Span } from '../shell/syntax/tree.ts'

export const placeOf = ({ start, end }: Span): string => `${start} ${end}`

/** Several steps can share a place. */
export function stepsByPlace(flow: Flow): Map<string, Step[]> {
  const steps = new Map<string, Step[]>()
  for (const step of flow.steps) {
    const place = placeOf(step.span)
    steps.set(place, [...(steps.get(place) ?? []), step])
  }
  return steps
}
