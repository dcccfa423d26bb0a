"""What `id3` shows at each moment. The rows or their counts come first, and the work beside or under them."""

from functools import partial
from itertools import pairwise

from splitviz.engine import Node
from splitviz.panels.cards.card import card
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, between

from . import regrouping
from .asides import GroupEntropies, Ratios, RootEntropy
from .bench import Bench
from .columns import Columns, natural_width, table_columns
from .count_table import CountTable
from .lesson import Lesson
from .parting import Parting
from .rule_list import RuleList
from .schedule import (
    FIRST_RATIO_WORKED,
    FORMULA,
    GATHERED,
    RANKED,
    RATIO_WORKED,
    SCORED,
    SUBTRACTED,
    TERMS_IN,
    WEIGHTED,
    Round,
    Turn,
    rounds,
)
from .table_view import TableView, least_height, most_rows
from .terms import Terms
from .tree_cards import TreeCards
from .tree_outline import TreeOutline

_LEAST_LEFT_SHARE, _MOST_LEFT_SHARE, _COUNTS_SHARE, _GUTTER = 0.42, 0.5, 0.47, 32
_UPPER_SHARE, _LEAF_NAME_SHARE = 0.42, 0.55
_LEAST_WORK = 500  # the height that a tree or the sum for an entropy needs
_FIRST_ROWS, _FIRST_ROWS_UPRIGHT = 12, 20


class Picture:
    def __init__(self, lesson: Lesson, terms: Terms, page: Page) -> None:
        self.lesson, self.terms, self.page = lesson, terms, page
        self.rounds, self.trap_turn = rounds(lesson, terms), Turn.within("trap")
        self.trials = [trial for each in self.rounds for trial in each.trials]
        self.turns = [*(trial.turn for trial in self.trials), self.trap_turn]
        self.shows_rows = self._lay_out_rows()
        if not self.shows_rows:
            self._lay_out_counts()
        left, right, bench = self.left, self.right, self.bench
        self.table = TableView(lesson.dataset.y, [arrangement for _, arrangement in self.plan])
        self.root_entropy = RootEntropy(
            page, right, terms, self.table.markers(1) if self.shows_rows else None
        )
        self.group_entropies = GroupEntropies(page, bench.lower, terms, bench.partings[0])
        self.bars = [bench.bars(each.contest) for each in self.rounds]
        cards = TreeCards(page, right, lesson, terms, with_markers=self.shows_rows)
        self.tree = cards if cards.fits else TreeOutline(page, right, lesson, terms)
        self.rules = RuleList(page, left, lesson.tree, terms)
        self.first_ratio = Ratios.of_one(page, left, terms, self.trials[0].offer)
        self.trap_ratios = Ratios.of_trap(page, left, terms)
        self.trap_gains, self.trap_ratio_bars = bench.trap_bars(False), bench.trap_bars(True)

    def _divide(self, width: float, least_height: float = 0) -> Box:
        """The rows' side has this `width`, or if upright is on top. Returns the room of both sides."""
        body = self.page.body.trim(bottom=Space.S)
        if self.page.is_upright:
            self.left, self.right = body.rows(max(_UPPER_SHARE * body.height, least_height), 1, gap=Space.L)
        else:
            self.left, self.right = body.columns(width, 1, gap=_GUTTER)
        return body

    def _lay_out_rows(self) -> bool:
        """Returns whether every row, each column that is tried, and each of its groups has room."""
        page, lesson, width = self.page, self.lesson, self.page.body.width
        if len(lesson.dataset) > most_rows(page.body):
            return False
        columns = table_columns(lesson, self.terms, len(lesson.dataset))
        wanted = natural_width(page, columns)
        whole = self._divide(
            min(max(wanted, _LEAST_LEFT_SHARE * width), _MOST_LEFT_SHARE * width),
            least_height(len(lesson.dataset)),
        )
        if self.right.height < _LEAST_WORK:
            return False
        tried = {trial.offer.feature for trial in self.trials}
        narrow = Columns(page, self.left, columns, tried, SMALL)
        if not narrow.has_wanted or len(lesson.dataset) > most_rows(self.left):
            return False
        self.bench = Bench(page, (self.left, self.right), self.terms, self.trials, beside_rows=True)
        wide = Columns(page, whole, columns, tried, BODY if wanted * BODY / SMALL <= width else SMALL)
        self.plan = regrouping.all_rows(lesson, self.rounds, self.trap_turn, wide, narrow)
        return self.bench.fits

    def _lay_out_counts(self) -> None:
        page = self.page
        whole = self._divide(_COUNTS_SHARE * page.body.width)
        count = min(
            len(self.lesson.dataset),
            most_rows(self.left),
            _FIRST_ROWS_UPRIGHT if page.is_upright else _FIRST_ROWS,
        )
        columns = table_columns(self.lesson, self.terms, count)
        wide, narrow = (Columns(page, box, columns, (), SMALL) for box in (whole, self.left))
        self.plan = regrouping.first_rows(wide, narrow, count)
        self.bench = Bench(page, (self.left, self.right), self.terms, self.trials, beside_rows=False)
        room = _LEAF_NAME_SHARE * self.left.width
        leaves = Parting.by_leaf(page, self.lesson, self.terms, self.bench.most_groups, room)
        self.leaves = CountTable(page, self.left, leaves, self.terms)

    def paint(self, pen: Pen, now: Moment) -> None:
        self._table(pen.fade(self._left_is_free(now)), now)
        self._entropies(pen, now)
        for each, bars in zip(self.rounds, self.bars, strict=True):
            shown = pen.fade(now.shown(each.trials[0].turn.summed.step, each.grow))
            card(shown, self.bench.sum_box)  # it stays while one sum gives way to the next
            if self.bench.is_flat:  # nothing else takes the bars' place, so they wait there
                shown = pen.fade(now.shown(each.trials[0].turn.step, each.grow))
            rest, ranked = now.progress(each.compare, 0.4, SCORED), now.progress(each.compare, SCORED, RANKED)
            bars.draw(
                shown, partial(_grown, now, each, rest), ranked, now.progress(each.compare, RANKED), rest
            )
        for place in range(len(self.turns)):
            self._turn(pen, now, place)
        if not self.shows_rows:
            self.leaves.draw(
                pen.fade(now.during("tree")), now.progress("tree", 0, 0.7), now.progress("tree", 0.7)
            )
        self._tree(pen, now)
        self.rules.draw(pen.fade(now.during("rules")), now.progress("rules"))
        if self.lesson.growth.by_ratio:
            worked = now.progress("try-1-ratio", 0, FIRST_RATIO_WORKED)
            self.first_ratio.draw(pen.fade(now.during("try-1-ratio")), worked)
        self._trap(pen, now)

    def _left_is_free(self, now: Moment) -> float:
        """The rules and the workings of gain ratio take the left side while they last."""
        free = max(now.before("rules"), now.shown("trap", "ratio"))
        if self.lesson.growth.by_ratio:
            following = now.timeline.steps[now.timeline.position("try-1-ratio") + 1].name
            free *= max(now.before("try-1-ratio"), now.shown(following))
        return free

    def _table(self, pen: Pen, now: Moment) -> None:
        if not now.reached("entropy"):
            self.table.draw_arriving(pen.fade(now.shown("table")), now.progress("table"))
            return
        index = max(place for place, (phase, _) in enumerate(self.plan) if now.reached(phase.step))
        pen = pen if self.shows_rows else pen.fade(now.through("entropy"))
        self.table.draw(pen, index, self.plan[index][0].at(now))

    def _entropies(self, pen: Pen, now: Moment) -> None:
        # It waits for the table to make room. Beside counts, it stays until the groups' own are worked.
        until = "try-1-groups" if self.shows_rows else "try-1-entropies"
        if shown := pen.fade(min(now.progress("entropy", 0.16, 0.22), now.before(until))):
            parts = pairwise((0.22, GATHERED, FORMULA, TERMS_IN, 1))
            self.root_entropy.draw(shown, *(now.progress("entropy", *part) for part in parts))
        shown = pen.fade(now.shown(until, "try-1"))
        self.group_entropies.draw(shown, self.turns[0].measured.at(now))

    def _turn(self, pen: Pen, now: Moment, place: int) -> None:
        """The sum, and the groups that it is about. Counts stay up while the tree grows beside them."""
        turn = self.turns[place]
        following = None if turn is self.trap_turn else self.turns[place + 1].step
        growing = next((each.grow for each in self.rounds if each.trials[-1].turn is turn), following)
        if self.shows_rows:
            opacity = now.shown(turn.step, growing)
        else:
            until = "tree" if following == "trap" else following
            opacity = now.shown(turn.step, until) * self._left_is_free(now)
        self.bench.groups[place].draw(pen.fade(opacity), turn.parted.at(now), turn.measured.at(now))
        shown = pen.fade(now.shown(turn.summed.step, growing))
        working, filled = self.bench.sums[place], turn.summed.at(now)
        if place == 0:  # narration stops before its result, however many terms it has
            parts = pairwise((0, 0.16, WEIGHTED, SUBTRACTED))
            filled = working.staged(*(now.progress(turn.summed.step, *part) for part in parts))
        working.draw(shown, self.bench.sum_box, filled)

    def _tree(self, pen: Pen, now: Moment) -> None:
        growing = {each.contest.node.id: each.grow for each in self.rounds}
        ends = [*(each.trials[0].turn.step for each in self.rounds[1:]), "trap"]
        opacity = max(now.shown(each.grow, end) for each, end in zip(self.rounds, ends, strict=True))
        depth = self.lesson.tree.depth

        def opened(node: Node) -> float:
            if node.id in growing:
                return now.progress(growing[node.id])
            return between(now.progress("tree") * (depth - 1), node.depth - 1, node.depth)

        def lit(node: Node) -> float:
            if now.reached("rules"):
                return self.rules.lit(node, now.progress("rules"))
            return now.during(growing[node.id]) if node.id in growing else 0.0

        self.tree.draw(pen.fade(opacity), opened, lit)

    def _trap(self, pen: Pen, now: Moment) -> None:
        scored, divided = self.trap_turn.scored.at(now), now.progress("ratio", 0.67, 0.8)
        # The card stays while the gains give way to the ratios.
        card(pen.fade(now.shown("trap")), self.bench.bars_box)
        self.trap_gains.draw(
            pen.fade(now.shown("trap") * (1 - now.progress("ratio", 0.6, 0.635))),
            lambda feature: scored if feature is None else 1.0,
            1.0,
            between(scored, 0.6, 1),
        )
        self.trap_ratios.draw(pen.fade(now.shown("ratio")), now.progress("ratio", 0, RATIO_WORKED))
        shown = pen.fade(now.progress("ratio", 0.635, 0.67))
        self.trap_ratio_bars.draw(
            shown, lambda _: divided, now.progress("ratio", 0.82, 0.95), now.progress("ratio", 0.95, 1)
        )


def _grown(now: Moment, of_node: Round, untried: float, feature: int | None) -> float:
    """A feature's bar grows once it has been worked out. Those that never are come in the comparison."""
    turns = [trial.turn for trial in of_node.trials if trial.offer.feature == feature]
    return turns[0].scored.at(now) if turns else untried
