#compdef kneepoint
# The program lists its own commands and flags.
if [[ $PREFIX == -* ]] || ((CURRENT == 2)); then
    compadd -- ${(f)"$($words[1] complete $words[2,CURRENT-1])"}
fi
_files
