"""The base class of lessons about a table, and the options by which it is read."""

import os
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property
from pathlib import Path
from typing import Annotated, ClassVar

from splitviz.base.limits import MAX_ROWS
from splitviz.base.paths import user_path
from splitviz.base.waits import doing
from splitviz.data.dataset import Dataset
from splitviz.data.load import load
from splitviz.data.relabel import relabelled
from splitviz.data.request import DecimalMark, Gaps, Needs, Request, Spellings, Totals
from splitviz.data.sets.builtin import BUILTINS
from splitviz.data.value_names import with_class_names, with_value_names
from splitviz.engine import Growth, Task, criterion_named
from splitviz.lesson.facts import Facts, dataset_facts
from splitviz.lesson.options import Option
from splitviz.lesson.scene import Scene, Seed
from splitviz.panels.plots.key import Key, target_key
from splitviz.panels.plots.thinning import MOST_POINTS
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.text import counts
from splitviz.text.messages import listed
from splitviz.words.notices import (
    left_out_notices,
    thinned_notice,
)
from splitviz.words.table import Words

_MOST_NAMED = 12
_READING = "Reading a table"


class DataScene(Scene):
    """A lesson about one table."""

    default_data: ClassVar[str]
    needs: ClassVar[Needs] = Needs()

    data: Annotated[
        object, Option("a table, a built-in set, or - for standard input", "FILE|NAME", "Data")
    ] = None
    x: Annotated[object, Option("a feature; repeat for more", "COLUMN", "Data", repeat=True)] = ()
    y: Annotated[object, Option("the target (default: a file's last column)", "COLUMN", "Data")] = None
    drop: Annotated[tuple[str, ...], Option("leave a column out; repeat for more", "COLUMN", "Data")] = ()
    as_text: Annotated[
        tuple[str, ...], Option("read a column as text, not numbers; repeat for more", "COLUMN", _READING)
    ] = ()
    log_columns: Annotated[
        tuple[str, ...], Option("use a column's natural log; repeat for more", "COLUMN", "Data", name="log")
    ] = ()
    column_names: Annotated[
        tuple[str, ...], Option("the columns of a table with no header", "A,B,C", _READING, name="names")
    ] = ()
    task: Annotated[
        Task | None, Option("predict a number or a class (default: by the target)", group="Data")
    ] = None
    samples: Annotated[int | None, Option("rows of generated data", "N", "Data", 1, MAX_ROWS)] = None
    noise: Annotated[float | None, Option("noise in generated data", "SIZE", "Data", 0, 1000)] = None
    seed: Seed = None
    sheet: Annotated[str | None, Option("the sheet of a workbook", "NAME", _READING)] = None
    encoding: Annotated[str | None, Option("a text file's encoding (default: UTF-8)", "NAME", _READING)] = (
        None
    )
    decimal: Annotated[
        DecimalMark | None, Option("the decimal mark (default: as the table shows)", "MARK", _READING)
    ] = None
    totals: Annotated[
        Totals | None, Option("a row that may be a total is data, or is left out", group=_READING)
    ] = None
    spellings: Annotated[
        Spellings | None, Option("labels that are nearly alike differ, or are one", group=_READING)
    ] = None
    gaps: Annotated[
        Gaps, Option("a row with a gap in a feature stays in, or is left out", group=_READING)
    ] = "keep"
    label: Annotated[Mapping[str, str], Option("show a column by another name", "COLUMN=TEXT", "Names")] = (
        field(default_factory=dict)
    )
    class_name: Annotated[
        Mapping[str, str], Option("show a class by another name", "CLASS=TEXT", "Names", of_values=True)
    ] = field(default_factory=dict)
    value_name: Annotated[
        Mapping[str, str],
        Option(
            "the same for a feature's value; COLUMN:VALUE=TEXT for one column",
            "VALUE=TEXT",
            "Names",
            of_values=True,
        ),
    ] = field(default_factory=dict)

    def request(self) -> Request:
        has_arrays = not isinstance(self.y, str | None)
        return Request(
            data=self.default_data if self.data is None and not has_arrays else self.data,
            x=self.x,
            y=self.y,
            drop=self.drop,
            as_text=self.as_text,
            log=self.log_columns,
            names=self.column_names,
            task=self.task,
            samples=self.samples,
            seed=self.seed,
            noise=self.noise,
            sheet=self.sheet,
            encoding=self.encoding,
            decimal=self.decimal,
            totals=self.totals,
            spellings=self.spellings,
            gaps=self.gaps,
            needs=self.needs,
        )

    def sources(self) -> list[Path]:
        data = self.request().data
        if isinstance(data, str | os.PathLike) and os.fspath(data) not in BUILTINS:
            return [user_path(data)]
        return []

    def load_dataset(self) -> Dataset:
        name = next((path.name for path in self.sources()), "the data")
        with doing(f"reading {'standard input' if name == '-' else name}"):
            dataset = relabelled(load(self.request()), self.label)
        return with_class_names(with_value_names(dataset, self.value_name), self.class_name)

    @cached_property
    def dataset(self) -> Dataset:
        return self.load_dataset()

    @property
    def criterion_name(self) -> str:
        return "gini" if self.dataset.classes else "squared_error"

    @property
    def growth(self) -> Growth:
        return Growth(
            criterion_named(self.criterion_name, len(self.dataset.classes)), texts=self.dataset.texts
        )

    @cached_property
    def words(self) -> Words:
        return Words(self.dataset, self.criterion_name, self.growth.criterion.group(self.dataset.y).impurity)

    def facts(self, brief: bool) -> Facts:
        return dataset_facts(self.dataset, self.criterion_name)

    def summary(self) -> list[str]:
        dataset = self.dataset
        dropped = f" ({dataset.dropped:,} more left out for a missing value)" if dataset.dropped else ""
        columns = [feature.name for feature in dataset.features]
        features = listed(columns) if len(columns) <= _MOST_NAMED else counts.features(len(columns))
        return [
            counts.rows(len(dataset)) + dropped,
            f"{dataset.task} of {dataset.target.name} on {features}",
            *dataset.notes,
        ]

    def names(self) -> list[str]:
        variables = [*self.dataset.features, self.dataset.target]
        return [
            *self.dataset.classes,
            *(text for v in variables for text in (v.label, v.unit, *v.categories)),
        ]

    def name_groups(self) -> list[list[str]]:
        return self.dataset.name_groups()

    @property
    def shows_points(self) -> bool:
        """Whether any step has a dot for a row."""
        return True

    @property
    def shades_target(self) -> bool:
        """Whether any step shows a numeric target by colour."""
        return len(self.dataset.features) > 1

    def colour_key(self, page: Page, box: Box) -> Key:
        return target_key(page, box, self.words, self.shades_target and not self.stand_in())

    def notices(self) -> list[str]:
        notices = left_out_notices(self.words)
        if len(self.dataset) > MOST_POINTS and (self.shows_points or self.stand_in()):
            notices.append(thinned_notice(self.dataset, MOST_POINTS))
        return notices
