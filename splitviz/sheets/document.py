"""What is printed, as plain words in one language. The record of a question sheet holds no answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from splitviz.sheets.options import Paper


@dataclass(frozen=True)
class Fraction:
    top: Sequence["Piece"]
    bottom: Sequence["Piece"]


@dataclass(frozen=True)
class Brackets:
    inside: Sequence["Piece"]
    brackets: str


Piece = str | Fraction | Brackets


@dataclass(frozen=True)
class Calculation:
    name: str
    stages: Sequence[tuple[str, Sequence[Piece]]]  # each after its sign
    on_one_line: str


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    is_numeric: Sequence[bool]  # for each column
    starred: Sequence[int]


Block = str | Calculation | Table


@dataclass(frozen=True)
class Drawing:
    svg: str
    description: str
    size: tuple[float, float]  # as shares of the text's width


@dataclass(frozen=True)
class Task:
    """An exercise: with `room` and perhaps a `form` to fill in, or else with its `working` and `answer`."""

    prompt: str
    drawings: Sequence[Drawing]
    form: Table | None = None
    room: int = 0  # ruled lines
    has_box: bool = False  # for the answer
    working: Sequence[Block] = ()
    answer: str = ""


@dataclass(frozen=True)
class Section:
    """One lesson."""

    title: str  # empty if it is the document's own
    language: str
    font: str | None  # as the user named it
    briefing: Sequence[Block]
    table: Table
    drawings: Sequence[Drawing]
    tasks: Sequence[Task]
    answer_label: str


@dataclass(frozen=True)
class Copy:
    """What one group gets."""

    variant: str  # its name, if there are several
    sections: Sequence[Section]


@dataclass(frozen=True)
class Document:
    title: str
    is_solved: bool
    kind: str  # "Worksheet" or "Solutions"
    blanks: Sequence[str]  # what a student fills in at the top
    language: str
    paper: Paper
    copies: Sequence[Copy]
    font: str | None
    logo: Drawing | None
