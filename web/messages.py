"""Messages as the page shows them. They are written for the command line, where a field is an option.

The page gets each as a list: texts, with the name of a field of the upload form between each two.
"""

import re

from guesstree.web.store import Report
from guesstree.web.uploads import FIELDS, FILES

_PHRASES = (
    # A reply written as in 01002 is left out, since the page shows it as tiles.
    (r"^in row (\d+), (board \d+): .+ cannot get the reply [\d,]+:", r"row \1, \2 cannot get that reply:"),
    (r"^in row (\d+), .+ cannot get the reply [\d,]+:", r"row \1 cannot get that reply:"),
    (r"(as the secret it would give .+) the reply \S+, not \S+$", r"\1 another reply"),
    # These read badly with only the option's name exchanged.
    (" give --header or --no-header", " say which under --header"),
    (" give --no-header, or --header if it holds the questions", " say which under --header"),
    (" give --capitals drop or --capitals keep", " set --capitals to drop or keep"),
    (r" (--capitals|--feedback) (?=keep|drop|table)", r" \1 set to "),
    (r" give --column (\w+) or --column ", r" set --column to \1 or "),
    (" leave out --finish", " change --finish"),
    (" give --language tr, or --language en", " set --language to tr or en"),
    (" give (--language|--decimal|--letters) ", r" set \1 to "),
    (" give its encoding, as in --encoding ", " set --encoding, for example to "),
    (r"; --language (\w+) merges them", r"; set --language to \1 to merge them"),
    (" give --max-guesses N", " set --max-guesses"),
    (", or --letters points to", ", or to points to"),
    (" --letters (?=points|graphemes|jamo)", " --letters set to "),
    (" NAME or NUMBER, or --column all", ": a name, a number or all"),
    (" NAME or NUMBER", ": a name or a number"),
    (" give --encoding", " set --encoding"),
)
# Quoted text is the user's own, and is matched first so that it stays as it is.
_OPTION = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|(?<!\S)--([a-z-]+)|^([a-z_]+)(?= must| is for)""")


def for_page(message: str) -> list[str]:
    for phrase, plainer in _PHRASES:
        message = re.sub(phrase, plainer, message)
    parts, start = [], 0
    for found in _OPTION.finditer(message):
        if (name := (found[1] or found[2] or "").replace("-", "_")) in (*FIELDS, *FILES):
            parts += [message[start : found.start()], name]
            start = found.end()
    return [*parts, message[start:]]


def with_shown(report: Report) -> Report:
    """A compile's report, with its error and its notes as the page shows them."""
    error, notes = report.get("error"), report.get("notes", ())
    return report | {"shown": {"error": error and for_page(error), "notes": list(map(for_page, notes))}}
