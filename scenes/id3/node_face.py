"""What a node of the tree says: its class, or its entropy until it has a question."""

from collections.abc import Sequence

from splitviz.engine import Node
from splitviz.stage.colour import Colour
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Align, Page, Pen
from splitviz.stage.theme import SMALL, Theme
from splitviz.story import between
from splitviz.text.messages import message

from .terms import Terms


def question_of(page: Page, name: str, room: float, size: float) -> str:
    """In bold. Only the name is shortened."""
    marks = page.type.width(message("{feature}?", feature=""), size, True)
    return message("{feature}?", feature=page.type.fit(name, room - marks, size, True))


def ground_of(theme: Theme, node: Node) -> Colour:
    """A leaf is washed with the colour of its class."""
    return theme.card if node.split else theme.tint(theme.group(int(node.group.prediction)))


def leaf_names(page: Page, terms: Terms, room: float) -> list[str]:
    """Each class as a sentence has it, such as "Survived = 0"; with less room, as the key has it."""
    words, leaves = terms.words, terms.lesson.tree.leaves
    names = [words.class_name(label) for label in range(len(words.dataset.classes))]
    widest = page.type.widest((names[int(leaf.group.prediction)] for leaf in leaves), SMALL, True)
    return names if widest <= room else list(words.dataset.classes)


class Face:
    def __init__(
        self, terms: Terms, node: Node, classes: Sequence[str], size: float, is_centred: bool
    ) -> None:
        self._terms, self._node, self._size, self._is_centred = terms, node, size, is_centred
        features, label = terms.words.dataset.features, int(node.group.prediction)
        self.name = features[node.split.feature].label if node.split else classes[label]

    def draw(self, pen: Pen, box: Box, opened: float) -> None:
        node, size = self._node, self._size
        align: Align = "center" if self._is_centred else "left"
        x = box.x if self._is_centred else box.left
        if not node.split:
            colour = pen.theme.group(int(node.group.prediction))
            pen.text(self.name, x, box.y, size, colour, bold=True, align=align, width=box.width, role="leaf")
            return
        entropy = self._terms.entropy(node.group.impurity)
        if pen.type.width(entropy, size) <= box.width:
            pen.fade(1 - between(opened, 0, 0.1)).text(entropy, x, box.y, size, align=align)
        question, asking = question_of(pen.page, self.name, box.width, size), between(opened, 0.1, 0.25)
        pen.fade(asking).text(question, x, box.y, size, bold=True, align=align, role="question")
