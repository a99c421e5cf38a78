// Containers, clusters and cloud clients.
import type { Program } from '../shell/program.ts'

export const programs: Program[] = [
  { names: ['docker', 'podman', 'kubectl'], syntax: { valueFlags: ['-H', '-f', '-n', '--context', '--namespace'] } },
  {
    names: [
      'docker logs',
      'docker compose logs',
      'docker-compose logs',
      'podman logs',
      'kubectl logs',
      'aws logs',
      'heroku logs',
    ],
    output: { kind: 'stored', replaysStderr: true },
  },
  { names: ['kubectl describe', 'docker inspect'], output: { kind: 'stored' } },
  { names: ['docker ps', 'docker images', 'kubectl get'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  {
    names: ['docker exec', 'podman exec'],
    syntax: { valueFlags: ['-e', '--env', '-u', '--user', '-w', '--workdir'] },
    wraps: { start: { operands: 1 }, ownFailure: 'distinct-code', foreign: true },
  },
  { names: ['kubectl exec'], wraps: { start: { after: ['--'] }, ownFailure: 'distinct-code', foreign: true } },
]
