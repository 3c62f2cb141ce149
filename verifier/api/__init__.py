"""The calls behind the commands: a module for each, so that a command loads only what it needs."""
