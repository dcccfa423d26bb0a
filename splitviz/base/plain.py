"""Make a user's words safe for every format to carry."""

import re

# Control characters, undecodable bytes of a command line, and the two code points that XML forbids.
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r" *[\x00-\x1f\x7f-\x9f\u2028\u2029][\x00-\x20\x7f-\x9f\u2028\u2029]*")


def inert(text: str) -> str:
    """Control characters are shown, as `\\x1b`, and not obeyed. A line break stays one."""
    return _UNPRINTABLE.sub(lambda found: repr(found[0])[1:-1], text)


def plain(text: str) -> str:
    """Text for a picture or a document, where a tab is a space and every line ends the same way."""
    return inert(re.sub(r"\r\n?", "\n", text).replace("\t", " "))


def one_line(text: str) -> str:
    """Each run of line breaks and other control characters becomes one space."""
    return _BREAKS.sub(" ", text).strip()
