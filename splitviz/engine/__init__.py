"""CART in numpy: criteria, the split scan and growth. It knows nothing of time, pictures or files."""

from splitviz.engine.criteria import Criterion, Group, Task, criterion_named
from splitviz.engine.growth import Growth, grow
from splitviz.engine.scan import Candidate, Scan, scan_splits
from splitviz.engine.tree import Node, Split, Tree

__all__ = [
    "Candidate",
    "Criterion",
    "Group",
    "Growth",
    "Node",
    "Scan",
    "Split",
    "Task",
    "Tree",
    "criterion_named",
    "grow",
    "scan_splits",
]
