"""The job NAME is the function NAME in NAME.py. It loads, calls, and writes or returns."""
