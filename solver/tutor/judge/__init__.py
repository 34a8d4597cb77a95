"""Judging a program by running it on the cases of an assignment. It starts real commands, so the bot never imports it.

running             starts one process, within limits
tools               finds the compilers and interpreters, and the environment that they need
sandbox             holds a process to those, and to one folder
copying             chooses the files that a program gets a copy of
workspace           the copy and the sandbox together: where a program runs
languages           builds a source file by its ending
command             fills in a program's command, and runs it on a case
other_assignments   notices a program that was written for another form of the assignment
report              runs all the cases, and shrinks a random one that fails
"""
