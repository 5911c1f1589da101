# A student's solver. With -v bug=NAME it has one of the bugs that mark-class.sh is to catch.
NR == 1 { rows = $1; cols = $2; next }
{ for (col = 0; col < NF; col++) is_floor[NR - 2, col] = $(col + 1) == 0 }

END {
    if (bug == "square") cols = rows
    ways = bug == "down-and-right" ? 2 : 4
    split("D R U L", letter); split("1 0 -1 0", down); split("0 1 0 -1", right)
    row_of[0] = col_of[0] = head = 0; tail = 1; path[0, 0] = ""
    while (head < tail) {
        at = bug == "stack" ? --tail : head++
        row = row_of[at]; col = col_of[at]
        if (row == rows - 1 && col == cols - 1) { print "Path: " path[row, col]; exit }
        for (way = 1; way <= ways; way++) {
            r = row + down[way]; c = col + right[way]
            if (c < cols && is_floor[r, c] && !((r, c) in path)) {
                path[r, c] = path[row, col] letter[way]
                row_of[tail] = r; col_of[tail++] = c
            }
        }
    }
    print bug == "always-a-route" ? "Path: " path[row, col] : "No path found"
}
