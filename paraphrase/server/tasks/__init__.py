"""The kinds of long work. Each calls the library in a worker process, and gives what is to be kept."""
