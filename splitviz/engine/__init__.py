"""CART in numpy: questions, criteria, the scan and growth. It knows nothing of time, pictures or files."""

from splitviz.engine.criteria import Criterion, Group, Task, criterion_named
from splitviz.engine.growth import Growth, grow
from splitviz.engine.questions import Question, Subset, Threshold
from splitviz.engine.scan import Candidate, Scan, scan_splits
from splitviz.engine.search import Cut, Rows, Search
from splitviz.engine.tree import Node, Split, Tree

__all__ = [
    "Candidate",
    "Criterion",
    "Cut",
    "Group",
    "Growth",
    "Node",
    "Question",
    "Rows",
    "Scan",
    "Search",
    "Split",
    "Subset",
    "Task",
    "Threshold",
    "Tree",
    "criterion_named",
    "grow",
    "scan_splits",
]
