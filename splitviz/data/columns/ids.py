"""Telling a column that only identifies its rows from one that measures them."""

import re

import numpy as np

from splitviz.data.columns.column import Column
from splitviz.data.names import folded
from splitviz.engine.arrays import Floats

FEW_KINDS = 3  # so few values under `student` are kinds of student
SHORT_SCALE = 12  # whole numbers up to this are usually a count or a grade

# Names are matched as lower-case words: `StudentNo.` as "student no".
_INDIVIDUAL = (
    "student|pupil|patient|subject|subj|participant|respondent|candidate|applicant|person|passenger|customer"
    "|client|user|member|employee|case|record|obs|observation|sample|specimen"
)
_NUMBERED = (
    f"{_INDIVIDUAL}|row|roll|serial|code|ref|reference|reg|registration|matric|matriculation|enroll?ment"
    "|admission|account|order|invoice|ticket|transaction|loan|policy|product|item|entry|phone"
)
_NUMBER = "no|nr|num|number|numero|número|numéro|n°|nº|№|#"
_ID = re.compile(
    r"(.* )?(id\d*|uid|uuid|guid|identifier|mrn|seqn|ssn|u?subjid)( .*)?"
    rf"|(.* )?({_NUMBERED}) ?(id|{_NUMBER}|code|key|index|idx)"
    rf"|({_NUMBER}) ({_INDIVIDUAL})"
    r"|s[lr]? ?no|(lfd )?nr|n°|nº|№|#|idx|row ?names?|.*(nummer|番号|编号|序号|学号|번호)"
)
_MAYBE_ID = re.compile(rf"(.* )?({_NUMBER}|code|key|serial)|index|name|{_INDIVIDUAL}|row|\w+id|\w{{3,}}nr")
_ORDINARY_WORD = re.compile(r"\w*(acid|aid|lid|grid|humid|lipid|rapid|uid|covid|hybrid|bid|oid)")
_SAVED_ROW_LABELS = re.compile(r"Unnamed: 0(\.\d+)?|\.\.\.1|level_0|__index_level_0__")
_COUNT = re.compile(rf"({_NUMBER}|n|total) .+|.* (number of .+|count)")
_STEPS = "time|second|minute|hour|day|week|month|year|age|step|dose|size"
_SCALE = re.compile(rf".+ index|(.* )?({_STEPS}|atomic|mass|mach|reynolds|octane|copy) ({_NUMBER})")
_QUANTITY = re.compile(rf"[a-z]\d*|.*({_STEPS}).*")
_PADDED_CODE = re.compile(r"(\D+)(\d{3,})")
_ANSWERS = {"yes", "no", "y", "n", "true", "false"}


def names_an_id(name: str) -> bool:
    """Whether the name leaves no doubt, so that the values may repeat, skip or start anywhere."""
    words = _words(name)
    if folded(name) == "no.":  # without its point it may be a gas, or votes against
        return True
    return bool(_ID.fullmatch(words)) and not re.search(r"\b(of|count)\b", words)


def may_name_an_id(name: str) -> bool:
    return names_an_id(name) or _hints_at_id(_words(name)) or bool(_SAVED_ROW_LABELS.fullmatch(name))


def is_id(column: Column, *, is_first: bool, is_row_names: bool, has_rivals: bool) -> bool:
    """`has_rivals` says that two or more other columns could serve as features."""
    if column.variable.kind == "date" or len(column.present) < 2 or _is_yes_or_no(column):
        return False
    if column.labels:
        all_differ = len(column.labels) == len(column.present)
        return names_an_id(column.name) or (is_row_names and all_differ) or _are_id_texts(column)
    values = column.present
    if (values != np.round(values)).any():
        return False
    if names_an_id(column.name):
        return True
    words = _words(column.name)
    if _SAVED_ROW_LABELS.fullmatch(column.name) or is_row_names:
        return 3 * len(np.unique(values)) >= len(values)
    if _COUNT.fullmatch(words) or _SCALE.fullmatch(words):
        return False
    if _hints_at_id(words) and _are_id_numbers(column, is_first):
        return True
    # A first column that counts the rows is an id whatever its name, unless it counts days or the like.
    return is_first and has_rivals and _counts_rows(values) and not _QUANTITY.fullmatch(words)


def _words(name: str) -> str:
    parted = re.sub(r"(?<=[^\W\dA-Z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?=#)", " ", name)
    return folded(re.sub(r"[^\w#°№]|_", " ", parted))


def _hints_at_id(words: str) -> bool:
    """Such as `room number` or `flightid`, but not `acid`."""
    return bool(_MAYBE_ID.fullmatch(words)) and not _ORDINARY_WORD.fullmatch(words)


def _is_yes_or_no(column: Column) -> bool:
    """Such as `has_id`, or `student` among customers."""
    if column.labels:
        return all(label.casefold() in _ANSWERS for label in column.labels)
    return len(column.present) > 2 and bool(np.isin(column.present, (0, 1)).all())


def _are_id_texts(column: Column) -> bool:
    labels, rows, words = column.labels, len(column.present), _words(column.name)
    if len(labels) <= FEW_KINDS:
        return False
    if len(labels) == rows or (_hints_at_id(words) and 3 * len(labels) > 2 * rows):
        return True
    if re.fullmatch(_INDIVIDUAL, words):
        return all(re.search(r"\d", label) for label in labels)
    # Under any name, P001 and P002 number people, whereas Q1 and Q2 are categories.
    first = _PADDED_CODE.fullmatch(labels[0])
    if not first or not first[2].startswith("0"):
        return False
    return all(re.fullmatch(rf"{re.escape(first[1])}\d+", label) for label in labels)


def _are_id_numbers(column: Column, is_first: bool) -> bool:
    """For a name that could go either way."""
    values, words = column.present, _words(column.name)
    distinct = len(np.unique(values))
    if re.fullmatch(_INDIVIDUAL, words) and distinct > FEW_KINDS:
        return True
    ascends = bool((np.diff(values) >= 0).all())
    if values.max() <= SHORT_SCALE:
        return ascends and distinct == len(values)
    seldom_repeats = distinct >= 0.8 * len(values)
    has_few_holes = np.ptp(values) < 2 * distinct
    if column.name == "NO":  # nitric oxide, unless it plainly counts
        return bool(ascends and seldom_repeats and has_few_holes)
    if re.fullmatch(r".+ number", words) and not is_first:  # a count of seeds or eggs, as likely as not
        return ascends and distinct == len(values)
    if not seldom_repeats:
        return ascends and distinct > SHORT_SCALE
    if ascends or (is_first and words in ("index", "key", "row")):
        return True
    return bool(distinct >= 20 and (has_few_holes or _have_one_width(values)))


def _counts_rows(values: Floats) -> bool:
    return len(values) >= 10 and values[0] in (0, 1) and bool((np.diff(np.sort(values)) == 1).all())


def _have_one_width(values: Floats) -> bool:
    return bool(values.min() >= 100 and len(f"{values.min():.0f}") == len(f"{values.max():.0f}"))
