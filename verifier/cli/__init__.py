"""The command line. It parses and prints; the work is one call in the Python API."""
