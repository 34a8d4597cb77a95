"""Reviewing a Python program by running it. Imports go down this list:

verdict     decides how much the runs show, and puts it in words
blame       says whether a failure is the program's own
fixing      tries small changes until the program passes
changes     the changes that are tried
inquiry     runs the program as it is, settles its task, and confirms a way in
trials      runs it on the exercise's cases by one way in, and marks it as the judge does
answers     finds the number that is plainly its answer
calls       the ways in that call one of its functions
ways        the ways in that use its input or its literals
literals    finds the sizes and matrices that stand in its source
source      its text and syntax tree
runner      spends the fuel of one review
sandbox/    CPython in Wasmtime
"""
