"""Read a worksheet back as a student would: from its printed text alone."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import splitviz


@dataclass
class PrintedTable:
    header: list[str]
    rows: list[list[str]]
    starred: list[int] = field(default_factory=list)

    def column(self, key: str | int) -> list[str]:
        """By its heading, or by its place."""
        place = key if isinstance(key, int) else self.header.index(key)
        return [row[place] for row in self.rows]


@dataclass
class PrintedExercise:
    prompt: str
    form: PrintedTable | None
    working: list[str | PrintedTable]
    answer: str


@dataclass
class Printed:
    """The briefing, table, prompts and forms are the question sheet's; working and answers the solutions'."""

    briefing: list[str | PrintedTable]
    table: PrintedTable  # its first column is "#", and its last the target
    exercises: list[PrintedExercise]
    text: str  # the whole question sheet, as Markdown


def printed(scene, **options) -> Printed:
    """One lesson's sheet. Numbers are as printed, with a real minus sign."""
    with TemporaryDirectory() as folder:
        splitviz.worksheet(scene, **options).save(Path(folder, "sheet.md"))
        questions, solutions = (
            Path(folder, name).read_text(encoding="utf-8") for name in ("sheet.md", "sheet-solutions.md")
        )
    (opening, *asked), (_, *solved) = _parts(questions), _parts(solutions)
    *briefing, table = opening[3:]  # after the title, "Worksheet" and the line for the name
    exercises = []
    for (prompt, *rest), (same_prompt, *working, answer) in zip(asked, solved, strict=True):
        assert prompt == same_prompt
        form = next((each for each in rest if isinstance(each, PrintedTable)), None)
        exercises.append(PrintedExercise(prompt, form, working, re.sub(r"^> \*\*.+?\*\* ", "", answer)))
    return Printed(briefing, table, exercises, questions)


def facts(scene, **options) -> dict:
    """What `--json` prints. One lesson's sheet is `["sheets"][0]`."""
    return json.loads(json.dumps(splitviz.worksheet(scene, **options).explain(), allow_nan=False))


def _parts(markdown: str) -> list[list[str | PrintedTable]]:
    """The paragraphs and tables before the first exercise, and those of each."""
    return [
        [_read(block) for block in part.strip().split("\n\n") if not block.startswith(("![", "<"))]
        for part in re.split(r"^## \d+$", markdown, flags=re.MULTILINE)
    ]


def _read(block: str) -> str | PrintedTable:
    if not block.startswith("|"):
        return _unescaped(block)
    lines = [re.findall(r"((?:\\.|[^|\\])*)\|", line[1:]) for line in block.split("\n")]
    header, _, *rows = ([_unescaped(cell.strip()) for cell in line] for line in lines)
    starred = [index for index, row in enumerate(rows) if row[-1] == "★"]
    if starred:
        header, rows = header[:-1], [row[:-1] for row in rows]
    return PrintedTable(header, rows, starred)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
