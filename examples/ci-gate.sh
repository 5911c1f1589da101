#!/bin/sh
# Fails a CI job unless every goal of every level is reachable. It requires jq.
#     examples/ci-gate.sh --goal c --goal E mazes/levels/*.txt
# That checks each coin and the exit. --goal replaces a marked exit, so pass both symbols.
# For digit grids, add --wall 0 or --wall 1, so that the wall symbol is not inferred.
#
# Each failure is printed as a GitHub Actions annotation, with its line if it has one.

messages=$(mktemp) || exit 2
trap 'rm -f "$messages"' EXIT

reports=$(mazesolve inspect -f json --error-format json "$@" 2> "$messages")
status=$?
# inspect accepts a level without endpoints, which solving rejects.
if [ "$status" = 0 ] && printf '%s\n' "$reports" | jq -es 'any(has("goals") | not)' > /dev/null; then
    mazesolve -f length --error-format json "$@" > /dev/null 2> "$messages"
    status=$?
fi

printf '%s\n' "$reports" | cat - "$messages" | jq -r '
    def escape: tostring | gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
    def escape_property: escape | gsub(":"; "%3A") | gsub(","; "%2C");
    # Convert each unreachable goal of a report to a message.
    if has("code") then . else
        (.unreached[]? as [$row, $col]
        | {file, code: "no-route", message: "goal (\($row),\($col)) is unreachable"})
    end
    | ({file, line, col: .column, title: .code} | to_entries
        | map(select(.value) | "\(.key)=\(.value | escape_property)") | join(",")) as $properties
    | "::error \($properties)::\(.message | escape)"
' >&2 || exit 2

[ "$status" = 0 ] && echo "Every goal of every level can be reached."
exit $status
