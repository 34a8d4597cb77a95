"""Finding the bug in a program from what it prints for a few inputs."""
