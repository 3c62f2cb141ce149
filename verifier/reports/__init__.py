"""Audit reports, pictures and JUnit files. Import the module that you need: some are heavy."""
