"""Refuse a malformed command line in splitviz's own words, before typer reads it.

Typer alone would take `--fps` for the title in `--title --fps 5`, and `-font` for `-o nt`. Nor does its
public error say which mistake was made.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from splitviz.base.errors import InputError, suggest
from splitviz.cli.flags import HELP, Flag, Operand

_FLAG_LIKE = re.compile(r"-[\w-]")


class Syntax:
    """What one command accepts. `path` is the words that lead to it, such as `splitviz render 1d`."""

    def __init__(self, path: str, flags: Sequence[Flag], operand: Operand | None) -> None:
        self._path, self._flags, self._operand = path, flags, operand
        self._by_spelling = {spelling: flag for flag in (*flags, HELP) for spelling in flag.spellings}

    def checked(self, words: Iterable[str]) -> list[str]:
        """The same command line in a form that can be read one way only: `--flag=value … -- operand`."""
        options: list[str] = []
        loose: list[str] = []
        remaining = iter(words)
        for word in remaining:
            flag, attached = self._split(word)
            if word == "--":
                loose += [word, *remaining]
            elif flag is None:
                loose.append(word)
            elif flag is HELP and attached is None:
                return [HELP.long]
            else:
                options.append(self._spelt_out(flag, attached, remaining))
        return [*options, "--", *self._operands(loose)]

    def _split(self, word: str) -> tuple[Flag | None, str | None]:
        """The flag that a word names, and the value within it, as in `--fps=5` or `-oclip.gif`."""
        spelling, equals, value = word.partition("=")
        if spelling in self._by_spelling:
            return self._by_spelling[spelling], value if equals else None
        return self._by_spelling.get(word[:2]), word[2:]

    def _spelt_out(self, flag: Flag, value: str | None, remaining: Iterator[str]) -> str:
        argument = f"Argument {'/'.join(flag.spellings)}"
        if flag.is_switch:
            if value is not None:
                raise self._refusal(f"{argument}: ignored explicit argument {value!r}")
            return flag.long
        if value is None:
            # It may start with a dash, as in `--title -1`, unless it is itself one of the flags.
            value = next(remaining, None)
            if value is None or value.partition("=")[0] in self._by_spelling:
                raise self._refusal(f"{argument}: expected one argument")
        return f"{flag.long}={value}"

    def _operands(self, loose: list[str]) -> list[str]:
        """The operand, if the command has one. No other word may be left over."""
        if self._operand is None:
            self._refuse_any(loose)
            return []
        end_of_flags = loose.index("--") if "--" in loose else len(loose)
        before, after = loose[:end_of_flags], loose[end_of_flags + 1 :]
        candidates = [word for word in before if not _FLAG_LIKE.match(word)] + after
        if not candidates and self._operand.optional:
            self._refuse_any(before)
            return []
        if not candidates:
            raise self._refusal(f"The following arguments are required: {self._operand.metavar}")
        left_over = before + after
        left_over.remove(candidates[0])
        self._refuse_any(left_over)
        return candidates[:1]

    def _refuse_any(self, left_over: Sequence[str]) -> None:
        if not left_over:
            return
        if self._flags and _FLAG_LIKE.match(left_over[0]):
            unknown = left_over[0].partition("=")[0]
            advice = suggest(unknown, [flag.long for flag in self._flags], most=40)
            raise InputError(f"There is no option {unknown} here. {advice}")
        raise self._refusal(f"Unrecognized arguments: {' '.join(left_over)}")

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{problem}. See {self._path} --help.")
