"""Reading what students' programs print.

answers   decides whether a text was typed or printed, and so how strictly it is read
moves/    finds the moves in an output
totals    finds the total in an output
crashes   knows the report of a crash, and its usual cause
source    tells source code from an output
"""
