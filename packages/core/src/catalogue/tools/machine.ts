// Programs that only describe the machine. An agent tries them without knowing whether they are there.
// Sources: each one's manual page.
import type { Program } from '../../shell/programs/program.ts'
import { words } from '../common.ts'

const FACTS: Program['output'] = { kind: 'facts' }

export const programs: Program[] = [
  { names: words('nvidia-smi rocm-smi lspci lsusb lsblk blkid sensors dmidecode vm_stat'), output: FACTS },
  { names: words('lsb_release sw_vers system_profiler hostnamectl getconf arch'), output: FACTS },
  { names: words('ifconfig dig nslookup host'), output: FACTS },
  // Its 1 is "no crontab for this user".
  { names: ['crontab'], variant: { flags: ['-l'], output: FACTS } },
]
