// Terraform and Ansible.
import type { AnswerRule } from '../../answers/rule.ts'
import type { FailureRule, SuccessLine } from '../../failures/rule.ts'
import type { Program } from '../../shell/programs/program.ts'
import { NOTHING_RAN, startsWith, TASK_FAILED, words } from '../common.ts'
import type { Examples } from '../examples.ts'

const TERRAFORM = 'runs of Terraform 1'

export const programs: Program[] = [
  { names: ['terraform', 'tofu'], syntax: { style: 'words', takesVerb: true }, errors: { provenFlags: ['-chdir'] } },
  {
    names: ['terraform plan', 'tofu plan'],
    syntax: { style: 'words', valueFlags: words('-out -var -var-file -target') },
    errors: {
      provenFlags: words('-detailed-exitcode -no-color -input -lock -refresh -out -var -var-file -target'),
      unlabelled: /^│ Error: /,
    },
  },
  { names: ['terraform apply', 'terraform validate', 'terraform init'], syntax: { style: 'words' } },
  { names: ['ansible-playbook'], syntax: { valueFlags: words('-i -l -e -t') } },
]

export const failures: FailureRule[] = [
  {
    id: 'ansible-failed',
    ...TASK_FAILED,
    programs: ['ansible-playbook'],
    source: 'runs of ansible-core',
    lines: [
      { cues: ['unreachable='], pattern: /^\S{1,200} +: ok=\d+ +changed=\d+ +unreachable=(?:[1-9]|0 +failed=[1-9])/ },
    ],
  },
  {
    id: 'ansible-no-hosts',
    ...NOTHING_RAN,
    message: 'A play matched no host, so nothing ran.',
    programs: ['ansible-playbook'],
    source: 'runs of ansible-core',
    lines: [startsWith(['skipping: no hosts matched', '[WARNING]: Could not match supplied host pattern'])],
    // Another play may have run.
    when: { notOutput: / : ok=\d/ },
  },
]

export const successes: SuccessLine[] = [
  {
    commands: ['ansible-playbook'],
    pattern: / : ok=\d+ +changed=\d+ +unreachable=0 +failed=0/,
    linesAfter: 1,
    unless: words('--syntax-check --list-hosts --list-tasks --list-tags'),
    source: 'runs of ansible-core',
  },
  {
    commands: ['terraform init'],
    pattern: /has been successfully initialized|^commands will detect it and remind you/,
    linesAfter: 1,
    unless: ['-json'],
    source: TERRAFORM,
  },
  {
    commands: ['terraform validate'],
    pattern: /^Success! The configuration is valid/,
    linesAfter: 1,
    unless: ['-json'],
    source: TERRAFORM,
  },
  {
    commands: ['terraform plan'],
    pattern:
      /^(?:Plan: |No changes\.|Changes to Outputs)|no changes are needed\.|"terraform apply" now\.|^ +terraform apply "/,
    unless: ['-json'],
    source: TERRAFORM,
  },
  {
    commands: ['terraform apply'],
    // Any outputs follow it.
    pattern: /^(?:Apply|Destroy) complete!|^[\w-]+ = |^[}\])]+$/,
    unless: ['-json'],
    source: TERRAFORM,
  },
]

export const answers: AnswerRule[] = [
  {
    id: 'terraform-plan',
    commands: ['terraform plan', 'tofu plan'],
    flags: ['-detailed-exitcode'],
    codes: [2],
    reason: 'the plan has changes',
    errors: 'distinct',
    proof: /^Plan: \d+ to (?:add|import)(?![^]{0,100000}?Error: )/m,
    source: 'terraform plan -help, -detailed-exitcode',
  },
]

export const examples: Examples = {
  programs: {
    'terraform,tofu': { fails: ['@ missing'], values: { '-chdir': '.' } },
    'terraform plan,tofu plan': {
      fails: ['@'],
      values: { '-var': 'a=1', '-target': 'a.b', '-input': 'false', '-lock': 'false', '-refresh': 'false' },
    },
  },
  answers: {
    'terraform-plan': {
      answer: `echo 'resource "terraform_data" "a" {}' >main.tf && terraform plan -detailed-exitcode -no-color`,
      error: 'terraform plan -detailed-exitcode -var-file=missing',
    },
  },
  failures: {
    'ansible-failed': {
      hits: [
        {
          command: 'ansible-playbook -i hosts.ini web-fail.yml | tail -2',
          stdout: [
            'localhost                  : ok=0    changed=0    unreachable=0    failed=1    skipped=0    rescued=0    ignored=0   ',
            '',
          ],
        },
      ],
      misses: [
        {
          why: 'no task failed',
          command: 'ansible-playbook -i hosts.ini site.yml | tail -2',
          stdout: [
            'localhost                  : ok=1    changed=0    unreachable=0    failed=0    skipped=0    rescued=0    ignored=0   ',
            '',
          ],
        },
      ],
    },
    'ansible-no-hosts': {
      hits: [
        {
          command: 'ansible-playbook -i hosts.ini site.yml | grep skipping',
          stdout: 'skipping: no hosts matched',
          stderr: '[WARNING]: Could not match supplied host pattern, ignoring: wbe',
        },
      ],
      misses: [
        {
          why: 'another play ran',
          command: 'ansible-playbook -i hosts.ini all.yml | grep -E "skipping|ok="',
          stdout: [
            'skipping: no hosts matched',
            'localhost                  : ok=1    changed=0    unreachable=0    failed=0    skipped=0    rescued=0    ignored=0   ',
          ],
        },
      ],
    },
  },
  successes: [
    {
      command: 'ansible-playbook -i hosts.ini web-debug.yml 2>&1 | tail -2',
      stdout: [
        'localhost                  : ok=1    changed=0    unreachable=0    failed=0    skipped=0    rescued=0    ignored=0   ',
        '',
      ],
    },
    {
      command: 'terraform init -no-color 2>&1 | tail -12',
      stdout: [
        'Initializing provider plugins...',
        '- terraform.io/builtin/terraform is built in to Terraform',
        '',
        'Terraform has been successfully initialized!',
        '',
        'You may now begin working with Terraform. Try running "terraform plan" to see',
        'any changes that are required for your infrastructure. All Terraform commands',
        'should now work.',
        '',
        'If you ever set or change modules or backend configuration for Terraform,',
        'rerun this command to reinitialize your working directory. If you forget, other',
        'commands will detect it and remind you to do so if necessary.',
      ],
    },
    { command: 'terraform validate -no-color 2>&1 | tail', stdout: ['Success! The configuration is valid.', ''] },
    {
      command: 'terraform apply -auto-approve -no-color 2>&1 | tail -2',
      stdout: ['', 'Apply complete! Resources: 1 added, 0 changed, 0 destroyed.'],
    },
    { command: 'terraform plan -no-color | tail -1', stdout: 'and found no differences, so no changes are needed.' },
  ],
}
