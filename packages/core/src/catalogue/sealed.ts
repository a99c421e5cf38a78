// Lists that keep released configuration working.
import { words } from './common.ts'

/**
 * A user's rule cannot add a code to these commands, and is skipped if it tries. The list never grows: a rule for any
 * other command goes before the built-in, so that a new built-in switches off nobody's rule.
 */
export const SEALED: string[] = [
  ...words(`grep egrep fgrep rg ack ag ugrep pcre2grep pcregrep zgrep zegrep zfgrep bzgrep xzgrep zstdgrep look fd fdfind
    locate plocate diff cmp sdiff colordiff wdiff zdiff zcmp xzdiff sort test [ [[ (( expr jq shopt mountpoint tty which
    type command compgen printenv getent findmnt pgrep pkill pidof ps lsof dpkg dpkg-query rpm pkg-config pkgconf
    pg_isready`),
  ...words(`grep diff diff-index diff-files diff-tree check-ignore config merge-base show-ref rev-parse symbolic-ref
    cat-file ls-remote ls-files`).map(verb => `git ${verb}`),
  ...words('is-active status is-enabled').map(verb => `systemctl ${verb}`),
  'gh pr checks',
  'pip show',
  'npm ls',
  'gem list',
]

/** Ids that `disable` still accepts. bzgrep exits 1 in silence on a damaged archive, so its 1 is no answer. */
export const RETIRED_ANSWERS: string[] = ['bzgrep']
