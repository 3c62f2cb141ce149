"""Users' text, made safe to show."""


def printable(text: object) -> str:
    """The text on one line, with control characters spelled out: they steer terminals and break XML."""
    words = str(text)
    return words if words.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in words)
