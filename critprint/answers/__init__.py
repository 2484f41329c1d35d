"""What the jobs that print nothing return: JSON for programs, and lines for people."""
