"""A worksheet in the shape that `--json` prints."""

from splitviz.data.dataset import Dataset
from splitviz.lesson.facts import Facts, value_facts
from splitviz.sheets.cells import printed_table
from splitviz.sheets.document import Calculation, Table
from splitviz.sheets.lessons import Posed
from splitviz.sheets.wording import Wording
from splitviz.story.exercise import Amount, Choice, Exercise, Grid, Working
from splitviz.text.language import Language


def sheet_facts(posed: Posed, variant: int, language: Language) -> Facts:
    wording = Wording(language)
    return {
        "scene": posed.name,
        "variant": variant,
        "title": wording.text(posed.title),
        "practice": posed.is_practice,
        "briefing": _lines(posed.sheet.briefing, wording),
        "table": _table(posed.scene.dataset, wording),
        "exercises": [_exercise(exercise, wording) for exercise in posed.sheet.exercises],
    }


def _table(dataset: Dataset, wording: Wording) -> Facts:
    targets = [dataset.written_classes[int(y)] if dataset.classes else float(y) for y in dataset.y]
    features = [list(map(value_facts, dataset.features, row)) for row in dataset.x.tolist()]
    return _grid(printed_table(dataset), wording) | {
        "features": [feature.name for feature in dataset.features],
        "target": dataset.target.name,
        "x": features,
        "y": targets,
    }


def _grid(grid: Grid, wording: Wording) -> Facts:
    table = wording.table(grid)
    return {"header": table.header, "rows": table.rows}


def _exercise(exercise: Exercise, wording: Wording) -> Facts:
    answer = exercise.answer
    facts: Facts = {"kind": "statement", "text": wording.text(answer.text)}
    if isinstance(answer, Amount):
        facts |= {"kind": "number", "value": float(answer.number.value), "within": float(answer.within)}
    elif isinstance(answer, Choice):
        facts |= {"kind": "choice", "right": [wording.text(answer.options[index]) for index in answer.right]}
    return {
        "name": exercise.name,
        "prompt": wording.text(exercise.prompt),
        "form": exercise.form and _grid(exercise.form, wording),
        "working": _lines(exercise.working, wording),
        "answer": facts,
    }


def _lines(working: Working, wording: Wording) -> list[str | Facts]:
    lines: list[str | Facts] = []
    for block in wording.blocks(working):
        if isinstance(block, Table):
            lines.append({"header": block.header, "rows": block.rows, "starred": block.starred})
        else:
            lines.append(block.on_one_line if isinstance(block, Calculation) else block)
    return lines
