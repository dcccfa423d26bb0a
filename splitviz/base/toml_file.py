"""Read a lecture or theme file, whose format has a version."""

import re
import tomllib
from pathlib import Path
from typing import Any

from splitviz.base.errors import InputError
from splitviz.base.text_file import decoded


def read_toml(path: Path, version: int) -> dict[str, Any]:
    """Refuses another version. A missing one waits until the keys are checked: it may be misspelt."""
    try:
        document = tomllib.loads(decoded(path.read_bytes()).read())
    except OSError as error:
        raise InputError(f"Cannot read it: {error.strerror}. Check the path.") from error
    except UnicodeError as error:
        raise InputError("This is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {error}.{_mend(str(error))}") from error
    given = document.get("version", version)
    if type(given) is not int or given != version:
        raise InputError(f"This splitviz reads version = {version}, not {given!r}. Correct it, or upgrade.")
    return document


def check_has_version(document: dict[str, Any], version: int) -> None:
    if "version" not in document:
        raise InputError(f"The version is missing. Start the file with: version = {version}")


def _mend(complaint: str) -> str:
    if re.search("Unescaped|hex value", complaint):
        return " Put text with a backslash, such as a formula or a path, in single quotes."
    return " Colours and names go in quotes." if "Invalid value" in complaint else ""
