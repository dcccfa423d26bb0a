"""A user's text is UTF-8, with or without a byte-order mark, or UTF-16 as PowerShell 5's `>` writes it."""

import json
from io import BytesIO, TextIOWrapper


def decoded(content: bytes, encoding: str | None = None) -> TextIOWrapper:
    """Its lines all end the same way. JSON's test of the first bytes serves for any text."""
    return TextIOWrapper(BytesIO(content), encoding or json.detect_encoding(content))
