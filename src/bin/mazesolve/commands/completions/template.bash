_mazesolve() {
    local current=$2 previous=$3 subcommand=solve subcommands='@SUBCOMMANDS@'
    local words= flags= accepts_files= file
    if ((COMP_CWORD > 1)) && [[ " $subcommands " == *" ${COMP_WORDS[1]} "* ]]; then
        subcommand=${COMP_WORDS[1]}
    fi
    # Bash splits --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $subcommand:$previous in
@RULES@
    esac
    if [[ $flags && $current == -* ]]; then
        words=$flags accepts_files=
    elif ((COMP_CWORD == 1)); then
        words=$subcommands
    fi
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    if [[ $accepts_files ]]; then
        # Readline completes and quotes file names itself, but only if there is no other candidate.
        compopt -o default -o filenames 2> /dev/null
        if ((${#COMPREPLY[@]})); then
            while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$current")
        fi
    fi
    return 0
}

# Bash 3 has no compopt, so there every argument falls back to file names.
if ((BASH_VERSINFO[0] < 4)); then
    complete -o default -F _mazesolve mazesolve
else
    complete -F _mazesolve mazesolve
fi
