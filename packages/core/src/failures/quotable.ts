// We show the model no output that it would not have got without us. Another plugin may have redacted a line, the
// harness may have cut it off, and a job's output may be unread.
import { withoutExeInLabels } from '../shell/output/labels.ts'
import { plain } from '../text/text.ts'
import type { Finding } from './finding.ts'

/** Each finding, without its excerpt if that does not stand in the text that the model gets. */
export function withoutUnseenText(findings: Finding[], shown: string): Finding[] {
  if (findings.length === 0) return findings
  const seen = withoutExeInLabels(plain(shown)).replaceAll('\r\n', '\n')
  const isSeen = (excerpt: string): boolean => seen.includes(excerpt.replace(/^…/, '').replaceAll('\r\n', '\n'))
  return findings.map(finding => {
    const { evidence } = finding
    if (evidence.kind !== 'line' || finding.fromValue || isSeen(evidence.excerpt ?? '')) return finding
    return { ...finding, evidence: { ...evidence, excerpt: undefined, path: undefined } }
  })
}
