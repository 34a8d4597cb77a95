"""Following a function without running it, to see which moves it would make."""
