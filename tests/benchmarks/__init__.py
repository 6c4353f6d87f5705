"""The benchmarks. docs/figures.md has their results.

Most drive a real `basra serve` over signed-in sockets on loopback, with legal moves and half the seats in Arabic. CPU
is that of the server's process and its children. A ratio is the median of interleaved runs. A p99 is of the time from a
move to the opponent. To try a disk that takes 5 ms longer to sync:

    strace -f --seccomp-bpf -o /dev/null -e trace=fdatasync -e inject=fdatasync:delay_exit=5ms make bench ARGS=duels

A trick stays only if it is worth 5% of something that players feel, and a comment beside it says what it saves. To
measure one, take it out of a copy of the code and serve both copies side by side, on SQLite unless it is for
PostgreSQL. Take the median of 2 to 6 runs of:

- for a move, the server's CPU over a round of 10 duels at 200 moves a second. The copies take turns of 30 or 60 moves,
  so that the machine's drift cancels. Two identical copies differ by up to 3%.
- for a crowd, the time until 2,000 sockets have their tables, until 300 who press quick match and load both pages are
  dealt, or until 100 rated matches have ended while their players open the review.
- for a page, its CPU in one process, with and without the trick in random order, 60 times each.

Five of those comments' figures came from a run in fixed order, and may be about a tenth too high.
"""
