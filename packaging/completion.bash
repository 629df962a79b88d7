# shellcheck shell=bash
# The program lists its own commands and flags. Where none fits, the shell offers files.
_kneepoint() {
    mapfile -t COMPREPLY < <(compgen -W "$("$1" complete "${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "$2")
    [[ $2 == -* ]] || ((COMP_CWORD == 1)) || COMPREPLY=()
}
complete -o default -F _kneepoint kneepoint
