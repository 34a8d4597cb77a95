"""Judging a program by running it on the cases of an assignment. It starts real commands, so the bot never imports it.

running             starts one process, within limits
command             fills in a program's command, and gives it a folder
other_assignments   notices a program that was written for another form of the assignment
report              runs all the cases, and shrinks a random one that fails
"""
