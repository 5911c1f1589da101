#compdef mazesolve

_mazesolve() {
    local subcommand=solve result=1
    local -a specs subcommands=(@SUBCOMMANDS@)
    if (( CURRENT == 2 )); then
        _describe command subcommands && result=0
    elif (( ${subcommands[(Ie)$words[2]]} )); then
        subcommand=$words[2]
        shift words
        (( CURRENT-- ))
    fi
    case $subcommand in
@RULES@
    esac
    _arguments -s -S : $specs && result=0
    return result
}

if [[ $funcstack[1] == _mazesolve ]]; then
    _mazesolve "$@"
else
    compdef _mazesolve mazesolve
fi
