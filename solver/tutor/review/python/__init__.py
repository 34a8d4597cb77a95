"""Reviewing a Python program by running it in a sandbox.

sandbox     the one module that imports Monty, and knows what it lacks
setups      the ways in which a puzzle could get into the program: its input, its literals, or a call
trials      runs the program under each setup, keeps the one that fits, and marks it with the judge
changes     the small edits that are tried as a fix
verdict     decides how much that shows, and puts it in words
"""
