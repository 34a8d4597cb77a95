"""Reading what programs print: moves, totals and crashes."""
