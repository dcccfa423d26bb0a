"""The tree with a gain under each rule and a weight in each leaf. Levels that do not fit are folded."""

from splitviz.engine import Node
from splitviz.panels.cards.card import highlight
from splitviz.panels.cards.rules import label_lines, rule_lines
from splitviz.panels.trees.diagram import branch_colour
from splitviz.panels.trees.layout import leaf_tags
from splitviz.panels.trees.skeleton import Skeleton, slots
from splitviz.stage.geometry import Box, bend
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Radius, Space, Stroke
from splitviz.stage.theme import BODY, FIGURE, SMALL
from splitviz.story import between
from splitviz.text.messages import notation

from .dials import Setting
from .terms import GAIN, WEIGHT, Terms

_CARD, _LINE, _LABEL, _FOLD = 128, 36, 40, 70  # heights
_LEAST_DROP, _MOST_DROP = 20, 200
_NARROWEST, _WIDEST = 200, 400
_SIZES = FIGURE, BODY, SMALL


class GainTree:
    def __init__(self, page: Page, box: Box, terms: Terms) -> None:
        self._terms, self._lesson, self._tree = terms, terms.lesson, terms.lesson.grown
        self._colour = page.theme.text
        self._tags = leaf_tags(self._tree) if len(terms.lesson.dataset.features) > 1 else {}
        depth = 1
        while depth < self._tree.depth and self._fits(page, box, depth + 1):
            depth += 1
        self._top = self._tree.to_depth(depth)
        self._boxes = self._card_boxes(box, depth)
        self._rules: dict[int, list[str]] = {}
        self._labels: dict[int, list[str]] = {}
        self._folds: dict[int, Skeleton] = {}
        for node in (self._tree.nodes[node_id] for node_id in self._boxes):
            if node.split:
                self._write(page, box, node)

    def _height(self, depth: int) -> float:
        """Of all but the bare branches."""
        return _CARD * (depth + 1) + _LABEL * depth + (_FOLD if depth < self._tree.depth else 0)

    def _fits(self, page: Page, box: Box, depth: int) -> bool:
        top, terms, lesson = self._tree.to_depth(depth), self._terms, self._lesson
        figures = [terms.weight(lesson.sums[node_id], lesson.reg_lambda) for node_id in top.nodes]
        figures += [
            terms.gain(self._tree.credit(node)) for node in self._tree.branches if node.id in top.nodes
        ]
        narrowest = max(_NARROWEST, page.type.widest(figures, SMALL, True) + Space.L + Space.M)
        is_wide_enough = box.width >= narrowest * len(top.leaves)
        return is_wide_enough and box.height >= self._height(depth) + _LEAST_DROP * depth

    def _card_boxes(self, box: Box, depth: int) -> dict[int, Box]:
        spare, is_folded = box.height - self._height(depth), depth < self._tree.depth
        drop = min(spare / (depth + is_folded), _MOST_DROP)
        top = box.top + (0 if is_folded else (spare - drop * depth) / 2)
        pitch, boxes = (box.width + Space.M) / len(self._top.leaves), {}
        for node_id, slot in sorted(slots(self._top, self._top.root).items()):
            x, room = box.left - Space.M / 2 + pitch * slot.centre, slot.width * pitch - Space.M
            y = top + self._tree.nodes[node_id].depth * (_CARD + _LABEL + drop) + _CARD / 2
            boxes[node_id] = Box.around(x, y, min(room, _WIDEST), _CARD)
        return boxes

    def _write(self, page: Page, room: Box, branch: Node) -> None:
        box, rule = self._boxes[branch.id], self._terms.words.rule_at(self._tree, branch)
        is_folded = not self._top.nodes[branch.id].split
        self._rules[branch.id] = rule_lines(
            page, rule if is_folded else rule.heading, box.width - Space.L, SMALL
        )
        if is_folded:
            under = Box(box.left + Space.M, box.bottom, box.right - Space.M, room.bottom - Space.L)
            fold = self._folds[branch.id] = Skeleton(under, self._tree, lambda _: self._colour, branch)
            fold.places[branch.id] = box.x, box.bottom
            return
        for child, labels in zip(self._tree.children(branch), rule.branches, strict=True):
            self._labels[child.id] = label_lines(page, labels, self._boxes[child.id].width, SMALL, 1)

    def draw(self, pen: Pen, setting: Setting, grown: float, followed: float) -> None:
        """It has `grown` level by level from 0 to 1. The leaf that a caption has `followed` is outlined."""
        if not pen:
            return
        levels = grown * (self._top.depth + bool(self._folds))

        def opened(node: Node) -> float:
            depth = min(node.depth, self._top.depth)
            return min(between(levels, depth, depth + 1), 1 - setting.fallen(node)) if node.split else 0.0

        waiting = [(self._tree.root, pen)]
        for node, shown in waiting:
            box, t = self._boxes[node.id], opened(node)
            if t and node.id in self._folds:
                self._folds[node.id].draw(shown.fade(between(t, 0, 0.3)), opened)
            elif t:
                for child in self._tree.children(node):
                    waiting.append((child, shown.fade(between(t, 0.4, 1))))
                    self._draw_branch(shown, box, child, t)
            self._draw_ghost(shown.fade(between(setting.fallen(node), 0.8, 1)), node)
            shown.rect(box, pen.theme.card, Radius.NODE, role="card")
            self._draw_as_leaf(shown.fade(1 - between(t, 0, 0.3)), node, setting.reg_lambda)
            self._draw_as_rule(shown.fade(between(t, 0.3, 0.6)), node, setting.reg_lambda)
        if box_followed := self._boxes.get(self._lesson.followed_leaf.id):
            highlight(pen.fade(followed), box_followed)

    def _draw_ghost(self, pen: Pen, branch: Node) -> None:
        """Why it fell, and where its cards stood."""
        if not pen:
            return
        box, gain = self._boxes[branch.id], self._terms.gain(self._tree.credit(branch))
        reasons = [notation("{} {} < γ", GAIN, gain), notation("{} < γ", gain)]
        size = pen.type.fitting_size(reasons[:1], box.width, (BODY, SMALL), True)
        reason = pen.type.first_fitting(reasons, box.width, size, True)
        faint = branch_colour(pen.theme)
        for node in list(self._top.below(self._top.nodes[branch.id]))[1:]:
            own, above = self._boxes[node.id], self._boxes[node.parent or 0]
            outline = own.inset(Stroke.THIN).outline(Radius.NODE)
            pen.line([*outline, outline[0]], faint, Stroke.THIN, dashed=True)
            pen.line(bend((above.x, above.bottom), (own.x, own.top)), faint, Stroke.THIN, dashed=True)
        label = Box.around(box.x, box.bottom + _LABEL - Space.S, pen.type.width(reason, size, True), _LABEL)
        pen.rect(label, pen.theme.background)
        pen.text(reason, label.x, label.y, size, pen.theme.best, bold=True, align="center", role="fell")

    def _draw_branch(self, pen: Pen, parent: Box, child: Node, t: float) -> None:
        box = self._boxes[child.id]
        path = bend((parent.x, parent.bottom), (box.x, box.top - _LABEL))
        pen.line(path[: round(len(path) * between(t, 0, 0.7))], branch_colour(pen.theme), Stroke.BOLD)
        label = pen.fade(between(t, 0.4, 1))
        label.lines(
            self._labels[child.id], box.x, box.top - _LABEL / 2, 0, size=SMALL, align="center", role="answer"
        )

    def _draw_as_rule(self, pen: Pen, node: Node, reg_lambda: float) -> None:
        if not pen:
            return
        box, lines = self._boxes[node.id], self._rules[node.id]
        room, gain = box.width - Space.L, self._terms.gain(self._lesson.gain_of(node, reg_lambda))
        named = notation("{} {}", GAIN, gain)
        size = pen.type.fitting_size([*lines, named], room, _SIZES, True) if len(lines) == 1 else SMALL
        leading = _LINE if len(lines) > 1 else _LINE + Space.M
        pen.lines(
            lines, box.x, box.y - leading / 2, leading, size=size, bold=True, align="center", role="rule"
        )
        text, y = pen.type.first_fitting([named, gain], room, size, True), box.y + leading * len(lines) / 2
        pen.text(text, box.x, y, size, pen.theme.best, bold=True, align="center", role="gain")

    def _draw_as_leaf(self, pen: Pen, node: Node, reg_lambda: float) -> None:
        if not pen:
            return
        box, terms, sums = self._boxes[node.id], self._terms, self._lesson.sums[node.id]
        room, quiet = box.width - Space.L, pen.theme.quiet
        headings: list[str] = [WEIGHT]
        if self._tags:
            names = [self._tags[each.id] for each in self._tree.below(node) if not each.split]
            tag = names[0] if len(names) == 1 else f"{names[0]}–{names[-1]}"
            headings = [notation("{}: {}", tag, WEIGHT), tag]
        pen.text(
            pen.type.first_fitting(headings, room, SMALL),
            box.x,
            box.y - _LINE - 2,
            SMALL,
            quiet,
            align="center",
            width=room,
        )
        weight = terms.weight(sums, reg_lambda)
        size = pen.type.fitting_size([weight], room, _SIZES, True)
        pen.text(weight, box.x, box.y, size, bold=True, align="center", role="weight")
        g, h = terms.sums(sums)
        ways = [notation("G = {}   H = {}", g, h), notation("G {}  H {}", g, h), notation("H = {}", h)]
        pen.text(
            pen.type.first_fitting(ways, room, SMALL),
            box.x,
            box.y + _LINE + 2,
            SMALL,
            quiet,
            align="center",
            role="sums",
        )
