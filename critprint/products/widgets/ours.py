"""The mark that tells our rulings from the rules of the author whom a page credits."""

OURS = "\N{NO-BREAK SPACE}†"


def keyed(credit: str, text: str) -> str:
    """The credit, with the key to the mark if the text has one."""
    return f"{credit} · † our ruling" if OURS in text else credit
