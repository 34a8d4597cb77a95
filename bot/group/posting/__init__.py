"""Posts and edits that the bot makes unasked, for challenges, duels and the schedule."""
