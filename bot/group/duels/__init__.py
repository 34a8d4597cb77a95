"""`/hanoi duel`: a challenge for two, with an invitation before it and a winner after it."""
