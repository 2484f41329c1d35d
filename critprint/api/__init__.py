"""One function for each job: it loads what is needed, has it made, and writes or returns it."""
