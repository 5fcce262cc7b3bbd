"""How many columns text takes on a terminal, where a wide character takes two and a combining mark none."""


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    import wcwidth

    return wcwidth.width(text)


def pad(text: str, columns: int) -> str:
    """The text, with spaces after it to fill so many columns."""
    return text + " " * (columns - width(text))
