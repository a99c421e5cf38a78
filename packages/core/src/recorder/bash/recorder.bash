# bash reads this through BASH_ENV, before the command. It uses builtins only, and works from bash 3.2.
# Every recorded call pays for each command here, and most of all for those in the DEBUG trap.
#
# DSH_STEPS is "END BYTES CHARACTERS VERSION MODE": whether to record the end of the shell too (true or false), the
# command's length in both units, the oldest bash that may record (502 for 5.2), and `flat`; `wary`, for a command
# that runs code which the plugin has not read; or `nested :WORD:WORD:`, to record in functions and forked shells too.
# A forked shell records its own end once it runs a command that starts with one of those words.
# The records go into the file DSH_STEPS_FILE if that is set, and otherwise to the harness's control pipe.
#
# Until the shell's end, all state is in arrays, which `set -a` cannot export.
#   __dsh        0: records left   1: the command's $_   2: its $? and the number of its codes   3: those codes
#                4: a file that is sourced   5: the process of the last record   6: the last whose end is recorded
#                7: set as a function returns   8: the next command's first word   9: a nested record's prefix
#   __dsh_given  0: the file   1: set if there is a control pipe   2: the first $_   3 to 8: DSH_STEPS
#   __dsh_write  0: a test that it is still safe to write   1: the redirection that writes   2: the next command's text
#   __dsh_trap   0: DEBUG's text   1: EXIT's   2: RETURN's   3: the traps that the shell began with
__dsh_given=("${DSH_STEPS_FILE-}" "${DSH_SUBPROCESS_CONTROL-}" "$_" ${DSH_STEPS:-- - - 0 -}) __dsh[0]=399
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

# The DEBUG trap fires before this one's command, and so records the last statuses. By then __dsh_end is set.
__dsh_trap[1]='{ builtin :; } 2>"${__dsh_end=/dev/null}"'

# No trap of ours may fire beside somebody else's: it would change the status that a bare `exit` returns there.
if [[ ${__dsh_write-} && ${__dsh_given[7]} = wary ]]; then
  # A sourced file with one of these would meet any trap at all. A subshell looks for them, and so leaves no state.
  __dsh_unsafe[0]='trap -p|trap .*DEBUG|set -[a-z]*[rv]|-o verbose'
  __dsh_unsafe[1]='([[ $(<"${__dsh[4]}") =~ $__dsh_unsafe ]])'
  if ((BASH_VERSINFO >= 4)); then
    # With -T the DEBUG trap fires once inside a function, a sourced file or a fork, and takes the recorder off there.
    __dsh_trap[3]=$(trap -p)
    set -T
    __dsh_write[0]='{ ((__dsh == 399 || __dsh && BASHPID == $$ && !${#BASH_LINENO[@]})) && '$__dsh_write' || {'
    __dsh_write[0]+=' builtin trap - EXIT; builtin set +T; __dsh[4]=${BASH_SOURCE-};'
    __dsh_write[0]+=' ((__dsh && BASHPID == $$ && ${#BASH_LINENO[@]})) &&'
    __dsh_write[0]+=' ! { [[ ${FUNCNAME-source} = source && -f ${__dsh[4]} ]] && '${__dsh_unsafe[1]}'; } &&'
    __dsh_write[0]+=' builtin trap "${__dsh_trap[2]}" RETURN; ((0)); }; }'
    # The RETURN trap brings it back, if that code has set no trap.
    __dsh_trap[2]='{ builtin trap - RETURN; [[ $- != *[Tv]* && $(builtin trap -p) = "${__dsh_trap[3]}" ]] && {'
    [[ ${__dsh_given[3]} = false ]] || __dsh_trap[2]+=' builtin trap "${__dsh_trap[1]}" EXIT;'
    __dsh_trap[2]+=' builtin set -T; builtin trap "$__dsh_trap" DEBUG; }; } &>/dev/null'
  else
    # bash 3 cannot be asked for its EXIT trap. So it records only past a file that sets none, and loads no other code.
    __dsh_unsafe[0]+='|(^|[^a-z])trap |eval "?[$`]|(^|[[:cntrl:];&|({]|then|do|else) *\\?(source|\.) '
    __dsh_write[0]+=' && { [[ ${BASH_COMMAND%% *} != source && ${BASH_COMMAND%% *} != . ]] ||'
    __dsh_write[0]+=' { __dsh[4]=${BASH_COMMAND#* }; [[ -f ${__dsh[4]} ]] && ! '${__dsh_unsafe[1]}'; } ||'
    __dsh_write[0]+=' { builtin trap - EXIT; ((0)); }; }'
  fi
fi

if [[ ${__dsh_write-} && ${__dsh_given[7]} = nested && ! -e /dev/fd/174 ]] && ((BASH_VERSINFO * 100 + BASH_VERSINFO[1] >= 404)); then
  # However the command forks, the log stays bounded: each record takes a byte from this descriptor, which all share.
  printf -v '__dsh[9]' %1199s
  # As with the pipe, a copy of a descriptor that bash has set aside (here as 12) is not inherited by programs.
  if { { exec 174<&12; } <&-; [[ /dev/fd/174 -ef /dev/fd/0 ]]; } <<<"${__dsh[9]}"; then
    __dsh[5]=$$.0 __dsh[6]=$$.0 __dsh_write[2]='"${__dsh[8]}"'
    __dsh_write[0]='((__dsh >= 0)) && '$__dsh_write' && builtin read -rN1 -u174 "__dsh[9]" && {'
    # A line break would split the one write into two.
    __dsh_write[0]+=' __dsh[8]=${BASH_COMMAND:0:24} __dsh[8]=${__dsh[8]%%[[:space:]]*}'
    __dsh_write[0]+=' __dsh[9]="P$BASHPID.$BASH_SUBSHELL ${__dsh[5]} ${#BASH_LINENO[@]} ${__dsh[7]:+R}"'
    __dsh_write[0]+=' __dsh[5]=$BASHPID.$BASH_SUBSHELL __dsh[7]=;'
    # A forked shell has lost the EXIT trap. It is set again as it is below.
    __dsh_write[0]+=' [[ ${__dsh[5]} = "${__dsh[6]}" || ${__dsh_given[8]} != *:"${__dsh[8]}":* ]] || { __dsh[6]=${__dsh[5]};'
    __dsh_write[0]+=' builtin trap : HUP PIPE TERM; builtin trap "${__dsh_trap[1]}" EXIT; builtin trap - HUP PIPE TERM; }; }'
    set -T
    trap '{ builtin :; } 2>"${__dsh[7]:=/dev/null}"' RETURN
  else
    exec 174<&-
  fi 2>/dev/null
fi

if [[ ${__dsh_write-} && ${__dsh_given[3]} = true ]]; then
  # An EXIT trap makes bash catch the fatal signals that have no trap. A SIGHUP in `$(…)` then ends the whole call, and
  # on 3.2 `echo … | head` survives SIGPIPE.
  # Somebody else's EXIT trap must still run at such a signal, so where there may be one, bash is left to catch them.
  [[ ${__dsh_trap[2]-} ]] || trap : HUP PIPE TERM
  trap "${__dsh_trap[1]}" EXIT
  [[ ${__dsh_trap[2]-} ]] || trap - HUP PIPE TERM
fi

# One line and no function, so that line numbers stay as they are and the trap can remove itself.
# It saves the statuses and writes the record. printf's last argument prints nothing, and restores $_.
# The codes are saved by themselves, because an old bash splits any text beside them by $IFS.
# It takes no slice of an array: 3.2 garbles one by $IFS.
__dsh_trap[0]='{ __dsh[1]=$_ __dsh[2]="$? ${#PIPESTATUS[@]}" __dsh[3]=${PIPESTATUS[@]}; '${__dsh_write-}' && builtin printf "'${__dsh_write[2]+'${__dsh[9]}'}'${__dsh_end+E}D%s\0%.24s\0%.0s" "$__dsh ${__dsh[2]} ${__dsh[3]}" '${__dsh_write[2]-'"$BASH_COMMAND"'}' "${__dsh[1]}" '${__dsh_write[1]-}' && ((__dsh--)) || { builtin trap - DEBUG; builtin : "${__dsh[1]}"; }; } 2>/dev/null'
[[ -z ${__dsh_write-} ]] || trap "$__dsh_trap" DEBUG
# This line's record marks the start of the command.
__dsh_start= : "${__dsh_given[2]}"
