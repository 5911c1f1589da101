function __mazesolve_is_first_argument
    test (count (commandline -opc)) -eq 1
end

function __mazesolve_has_subcommand --argument-names expected
    set -l subcommand (commandline -opc)[2]
    contains -- "$subcommand" @SUBCOMMANDS@; or set subcommand solve
    test $subcommand = $expected
end

@RULES@
