"""Following a recursive function without running it, and marking what it does.

functions             finds the functions of a file, and lowers those that matter
parameters            decides which parameter is the size, and which are pegs
following             follows the function for one size, with `values`, `library` and a `recording`
skipping              decides whether code that cannot be followed matters to the moves
moves                 picks the moves out of what was printed or stored
marking               compares those with the right moves, for 1 to 6 discs
suspicions            looks for faults that following does not see, which rule out a verdict
tracing               writes out the calls and moves for three discs
"""
