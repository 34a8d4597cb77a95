"""What the bot does unasked: scheduled posts, results, counts of solvers, and erasing old servers."""
