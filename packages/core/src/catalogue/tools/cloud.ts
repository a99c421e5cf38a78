// Containers, clusters and cloud clients.
import type { Program } from '../../shell/programs/program.ts'
import { words } from '../common.ts'
import type { CodeMeanings } from '../../failures/rule.ts'
import type { Examples } from '../examples.ts'

export const programs: Program[] = [
  {
    names: words('docker podman kubectl oc'),
    syntax: { valueFlags: words('-H -f -n --context --namespace'), takesVerb: true },
  },
  {
    names: [
      'docker logs',
      'docker compose logs',
      'docker-compose logs',
      'podman logs',
      'kubectl logs',
      'oc logs',
      'stern',
    ],
    output: { kind: 'stored', replaysStderr: true },
  },
  {
    names: ['aws', 'az', 'gcloud'],
    syntax: { valueFlags: words('--profile --region --project --subscription'), takesVerb: true },
  },
  {
    names: [
      'aws logs',
      'az monitor',
      'gcloud logging',
      'heroku logs',
      'fly logs',
      'flyctl logs',
      'vercel logs',
      'wrangler tail',
    ],
    output: { kind: 'stored', replaysStderr: true },
  },
  { names: ['kubectl describe', 'docker inspect'], output: { kind: 'stored' } },
  { names: ['docker ps', 'docker images', 'kubectl get'], output: { kind: 'facts' }, errors: { shown: 'unlabelled' } },
  {
    names: ['docker exec', 'podman exec', 'docker compose exec'],
    syntax: { valueFlags: words('-e --env -u --user -w --workdir') },
    wraps: { start: { operands: 1 }, ownFailure: 'visible', foreign: true },
  },
  { names: ['kubectl exec'], wraps: { start: { after: ['--'] }, ownFailure: 'visible', foreign: true } },
]

export const meanings: CodeMeanings[] = [
  { commands: ['docker'], codes: { 125: "docker's own error" }, source: 'the reference of docker run, Exit status' },
]

export const examples: Examples = {
  meanings: { docker: { 125: 'docker -H unix://$PWD/missing run image' } },
}
