"""What a server does together. Each part builds on those below it in the layers contract."""
