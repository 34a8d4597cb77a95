"""What members see of the points: the leaderboard, and each member's record."""
