#!/usr/bin/env bash
# Runs each student's program on six mazes, and prints a table of marks:
#     examples/mark-class.sh hand-ins/*
#     RUN=python3 examples/mark-class.sh hand-ins/*.py > marks.txt
#
# A program reads "ROWS COLS" and then rows such as "0 1 0" from standard input; 1 is wall. It prints
# a shortest route from the top left to the bottom right, as in "Path: DRR", or else "Path: none".
# You may add --lenient, or --after Path: to read only what follows that label. Without the label,
# a program that prints only the right length passes too. A program must exit with status 0, also
# if there is no route: any other status is a crash, and gets no mark for that maze.
#
# RUN is the interpreter, if the files need one. LIMIT is the seconds for each maze, 5 by default.
# SEED chooses other mazes. The mazes, the outputs and the reasons are kept in the folder OUT, which
# is "marks" by default. The programs run with your rights, so read them first or use a container.
set -u

limit=${LIMIT:-5}
out=${OUT:-marks}
first_seed=$((${SEED:-0} * 10000))
mazes=(square wide tall no-route up-and-left loop)
ends=(--wall 1 --base 0 --start "0,0")

fail() {
    echo "mark-class.sh: $1" >&2
    exit 2
}

programs=()
flags=()
while [ $# -gt 0 ]; do
    case $1 in
        --lenient | --after=?*) flags+=("$1") ;;
        --after) flags+=("--after=${2:?--after needs a text}") && shift ;;
        --*) fail "$1 is not taken; only --after and --lenient are" ;;
        *) programs+=("$1") ;;
    esac
    shift
done

[ ${#programs[@]} -gt 0 ] || fail "name the programs, as in mark-class.sh hand-ins/*"
for program in "${programs[@]}"; do
    [ -f "$program" ] || fail "$program is no file"
    [ -n "${RUN:-}" ] || [ -x "$program" ] || fail "$program cannot be run; set RUN, as in RUN=python3"
done
read -r interpreter _ <<< "${RUN:-sh}"
for tool in mazesolve timeout "$interpreter"; do
    command -v "$tool" > /dev/null || fail "$tool is not installed"
done
mkdir -p "$out" || exit 2

# These ask about the maze in $file, whose goal is $goal.
solve() { mazesolve "${ends[@]}" --goal "$goal" "$@" "$file" 2> /dev/null; }
# The shortest route is longer than ROWS + COLS - 2, so it cannot move only down and right.
needs_detour() {
    local length
    length=$(solve -f length) && [ "$length" -gt $((${goal/,/ + })) ]
}
has_no_route() { solve -q; [ $? = 1 ]; }
needs_up_and_left() {
    needs_detour && ! solve --routes shortest -f moves | grep -qvE 'U.*L|L.*U'
}
# The first route that a depth-first search finds is too long, in whatever order it tries the moves.
misleads() {
    local order first shortest
    needs_detour || return
    shortest=$(solve -f length)
    for order in {U,D,L,R}{U,D,L,R}{U,D,L,R}{U,D,L,R}; do
        [[ $order == *U* && $order == *D* && $order == *L* && $order == *R* ]] || continue
        first=$(solve --routes all --order "$order" -f length | head -n 1)
        [ "$first" -gt "$shortest" ] || return
    done
}

# make_maze NAME ROWS COLS TEST: the first maze of that size that passes the test.
make_maze() {
    local file=$out/$1.txt goal=$(($2 - 1)),$(($3 - 1)) seed
    for ((seed = first_seed; seed < first_seed + 10000; seed++)); do
        echo "$2 $3" > "$file"
        mazesolve generate "$2x$3" --style scatter --seed $seed | sed 's/./& /g; s/ $//' >> "$file"
        $4 && return
    done
    fail "found no maze for $1"
}

make_maze square 6 6 needs_detour
make_maze wide 4 9 needs_detour
make_maze tall 9 4 needs_detour
make_maze no-route 7 7 has_no_route
make_maze up-and-left 12 12 needs_up_and_left
make_maze loop 8 8 misleads

# mark PROGRAM MAZE ANSWER: prints the verdict, with its reason.
mark() {
    local rows cols status program=$1
    read -r rows cols < "$2"
    [[ $program == /* ]] || program=./$program
    # Output stops at 20 MB, which is past what `check` reads. RUN may have several words.
    # shellcheck disable=SC2086
    { (ulimit -f 20000 && exec timeout -s KILL "$limit" ${RUN:-} "$program") < "$2" > "$3"; } 2> "$3.err"
    status=$?
    if [ $status = 137 ]; then
        echo "timeout: still running after $limit seconds"
        return
    elif [ $status != 0 ]; then
        echo "crash: exit status $status; see $(printf %q "$3.err")"
        return
    fi
    mazesolve check --shortest "${ends[@]}" --goal $((rows - 1)),$((cols - 1)) \
        ${flags[@]+"${flags[@]}"} "$2" - < "$3" 2>&1 | sed -n '1{s/^mazesolve: -:* */unreadable: /;p;}'
}

printf '%-13s' "${mazes[@]}"
echo "mark  program"
: > "$out/reasons.txt"
for index in "${!programs[@]}"; do
    program=${programs[index]}
    name=$(printf %q "$program")
    passed=0
    for maze in "${mazes[@]}"; do
        verdict=$(mark "$program" "$out/$maze.txt" "$out/$((index + 1))-${program##*/}.$maze")
        echo "$name, $maze: $verdict" >> "$out/reasons.txt"
        printf '%-13s' "${verdict%%:*}"
        [[ $verdict == valid:* ]] && passed=$((passed + 1))
    done
    echo "$passed/${#mazes[@]}   $name"
done
