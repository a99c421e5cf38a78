# bash reads this through BASH_ENV, before the command. It uses builtins only, and works from bash 3.2.
# Every recorded call pays for each command here, and most of all for those in the DEBUG trap.
#
# DSH_STEPS is "END BYTES CHARACTERS VERSION": whether to record the end of the shell too (true or false), the
# command's length in both units, and the oldest bash that may record (502 for 5.2).
# The records go into the file DSH_STEPS_FILE if that is set, and otherwise to the harness's control pipe.
#
# Until the shell's end, all state is in arrays, which `set -a` cannot export.
#   __dsh        0: records left   1: the command's $_   2: its $? and the number of its codes   3: those codes
#   __dsh_given  0: the file   1: set if there is a control pipe   2: the first $_   3 to 6: DSH_STEPS
#   __dsh_write  0: a test that it is still safe to write   1: the redirection that writes
__dsh_given=("${DSH_STEPS_FILE-}" "${DSH_SUBPROCESS_CONTROL-}" "$_" ${DSH_STEPS:-- - -}) __dsh[0]=399
unset BASH_ENV DSH_STEPS DSH_STEPS_FILE DSH_SUBPROCESS_CONTROL

# A shell that skips BASH_ENV passes it on, and its child must not record in its name: hence the length.
if [[ ${#BASH_EXECUTION_STRING} != "${__dsh_given[4]}" && ${#BASH_EXECUTION_STRING} != "${__dsh_given[5]}" ]] ||
  ((BASH_VERSINFO * 100 + BASH_VERSINFO[1] < __dsh_given[6])); then
  :
elif [[ $__dsh_given ]]; then
  # A job that outlives the harness must not create the file again.
  __dsh_write[0]='[[ -f $__dsh_given ]]' __dsh_write[1]='>>"$__dsh_given"'
elif [[ ${__dsh_given[1]} && ! -e /dev/fd/173 ]]; then
  # Children must not inherit the pipe. bash has no way to ask for close-on-exec, but a copy of a descriptor that it
  # has set aside (here as 11) gets it. On 3.2 that holds only for 0 to 2, so the pipe goes through 1.
  { { exec 173>&11; } >&-; } >&7
  if [[ -S /dev/fd/173 && /dev/fd/173 -ef /dev/fd/7 ]]; then
    # Writing to a harness that has died would raise SIGPIPE.
    __dsh_write[0]='builtin kill -0 "$PPID"' __dsh_write[1]='>&173'
  else
    exec 173>&-
  fi
fi
[[ -z ${__dsh_given[1]} ]] || exec 7>&-

if [[ ${__dsh_write-} && ${__dsh_given[3]} = true ]]; then
  # An EXIT trap makes bash catch the fatal signals that have no trap, and on 3.2 `echo … | head` then survives SIGPIPE.
  trap : PIPE TERM
  # The DEBUG trap fires before this one's command, and so records the last statuses. By then __dsh_end is set.
  trap '{ builtin :; } 2>"${__dsh_end=/dev/null}"' EXIT
  trap - PIPE TERM
fi

# One line and no function, so that line numbers stay as they are and the trap can remove itself.
# It saves the statuses and writes the record. printf's last argument prints nothing, and restores $_.
# The codes are saved by themselves, because an old bash splits any text beside them by $IFS.
# It takes no slice of an array: 3.2 garbles one by $IFS.
[[ -z ${__dsh_write-} ]] || trap '{ __dsh[1]=$_ __dsh[2]="$? ${#PIPESTATUS[@]}" __dsh[3]=${PIPESTATUS[@]}; '"$__dsh_write"' && builtin printf "${__dsh_end+E}D%s\0%.24s\0%.0s" "$__dsh ${__dsh[2]} ${__dsh[3]}" "$BASH_COMMAND" "${__dsh[1]}" '"${__dsh_write[1]}"' && ((__dsh--)) || { builtin trap - DEBUG; builtin : "${__dsh[1]}"; }; } 2>/dev/null' DEBUG
# This line's record marks the start of the command.
__dsh_start= : "${__dsh_given[2]}"
