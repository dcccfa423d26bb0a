"""What `id3` shows at each moment. The rows or their counts are on the left, and the work on the right."""

from functools import partial

from splitviz.engine import Node
from splitviz.panels.cards.card import card
from splitviz.panels.plots.legend import Legend
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page, Pen
from splitviz.stage.scale import Space
from splitviz.stage.theme import BODY, SMALL
from splitviz.story import Moment, between
from splitviz.text.messages import notation

from . import regrouping, sums
from .asides import Ratios, RootEntropy
from .bench import Bench
from .columns import Columns, natural_width, table_columns
from .lesson import Lesson
from .rule_list import RuleList
from .schedule import Round, Turn, rounds
from .table_view import TableView, most_rows
from .terms import Terms
from .tree_cards import TreeCards
from .tree_outline import TreeOutline
from .working import Working

_LEAST_LEFT_SHARE, _MOST_LEFT_SHARE, _COUNTS_SHARE, _GUTTER = 0.42, 0.5, 0.47, 32
_ONE_LINE_OF_KEYS, _KEY_NAME, _KEY_MIDDLE, _FIRST_ROWS = 50, 200, 16.5, 12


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
        ways = sums.group_entropies(terms, bench.partings[0])
        self.group_entropies = Working.fitting(page, bench.lower, sums.GROUP_HEADINGS, ways)
        self.bars = [bench.bars(each.contest) for each in self.rounds]
        cards = TreeCards(page, right, lesson, terms, with_markers=self.shows_rows)
        self.tree = cards if cards.fits else TreeOutline(page, right, lesson, terms)
        self.rules = RuleList(page, left, lesson.tree, terms)
        self.first_ratio = Ratios.of_one(page, left, terms, self.trials[0].offer)
        self.trap_ratios = Ratios.of_trap(page, left, terms)
        self.trap_gains, self.trap_ratio_bars = bench.trap_bars(False), bench.trap_bars(True)

    def _divide(self, left_width: float) -> Box:
        """The key goes over the left side, or over both if it is long. Returns all the room under it."""
        body = self.page.body.trim(bottom=Space.S)
        left, right = body.columns(left_width, 1, gap=_GUTTER)
        self.key_name = self.page.type.fit(self.lesson.dataset.target.label, _KEY_NAME, SMALL)
        indent = Space.M + self.page.type.width(self.key_name, SMALL) + Space.XXL
        self.legend = Legend.of_classes(self.page, left.trim(left=indent), self.terms.words)
        if self.legend.height > _ONE_LINE_OF_KEYS:
            self.legend = Legend.of_classes(self.page, body.trim(left=indent), self.terms.words)
            right = right.trim(top=self.legend.height)
        self.left, self.right = left.trim(top=self.legend.height), right
        return body.trim(top=self.legend.height)

    def _lay_out_rows(self) -> bool:
        """Returns whether every row, each column that is tried, and each of its groups has room."""
        page, lesson, width = self.page, self.lesson, self.page.body.width
        if len(lesson.dataset) > most_rows(page.body):
            return False
        columns = table_columns(lesson, self.terms, len(lesson.dataset))
        wanted = natural_width(page, columns)
        whole = self._divide(min(max(wanted, _LEAST_LEFT_SHARE * width), _MOST_LEFT_SHARE * width))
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
        count = min(len(self.lesson.dataset), most_rows(whole), _FIRST_ROWS)
        columns = table_columns(self.lesson, self.terms, count)
        wide, narrow = (Columns(page, box, columns, (), SMALL) for box in (whole, self.left))
        self.plan = regrouping.first_rows(wide, narrow, count)
        self.bench = Bench(page, (self.left, self.right), self.terms, self.trials, beside_rows=False)

    def paint(self, pen: Pen, now: Moment) -> None:
        self._key(pen.fade(now.shown("table")))
        self._table(pen.fade(self._left_is_free(now)), now)
        self._entropies(pen, now)
        for each, bars in zip(self.rounds, self.bars, strict=True):
            shown = pen.fade(now.shown(each.trials[0].turn.summed.step, each.grow))
            card(shown, self.bench.sum_box)  # it stays while one sum gives way to the next
            rest, decided = now.progress(each.compare, 0.5, 0.85), now.progress(each.compare, 0.85, 1)
            bars.draw(shown, partial(_grown, now, each, rest), decided, rest)
        for place in range(len(self.turns)):
            self._turn(pen, now, place)
        self._tree(pen, now)
        self.rules.draw(pen.fade(now.during("rules")), now.progress("rules"))
        if self.lesson.growth.by_ratio:
            self.first_ratio.draw(pen.fade(now.during("try-1-ratio")), now.progress("try-1-ratio", 0, 0.8))
        self._trap(pen, now)

    def _key(self, pen: Pen) -> None:
        body = self.page.body
        pen.text(
            notation("{}:", self.key_name),
            body.left + Space.M,
            body.top + _KEY_MIDDLE,
            SMALL,
            pen.theme.quiet,
        )
        self.legend.draw(pen)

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
            self.root_entropy.draw(shown, now.progress("entropy", 0.22, 0.4), now.progress("entropy", 0.4, 1))
        shown = pen.fade(now.shown(until, "try-1"))
        self.group_entropies.draw(shown, self.bench.lower, self.turns[0].measured.at(now))

    def _turn(self, pen: Pen, now: Moment, place: int) -> None:
        """The sum, and the groups that it is about. Counts stay up while the tree grows beside them."""
        turn = self.turns[place]
        following = None if turn is self.trap_turn else self.turns[place + 1].step
        growing = next((each.grow for each in self.rounds if each.trials[-1].turn is turn), following)
        if self.shows_rows:
            opacity = now.shown(turn.step, growing)
        else:
            opacity = now.shown(turn.step, following) * self._left_is_free(now)
        self.bench.groups[place].draw(pen.fade(opacity), turn.parted.at(now), turn.measured.at(now))
        shown = pen.fade(now.shown(turn.summed.step, growing))
        self.bench.sums[place].draw(shown, self.bench.sum_box, turn.summed.at(now))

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
        scored, divided = self.trap_turn.scored.at(now), now.progress("ratio", 0.8, 0.95)
        # The card stays while the gains give way to the ratios.
        card(pen.fade(now.shown("trap")), self.bench.bars_box)
        self.trap_gains.draw(
            pen.fade(now.shown("trap") * (1 - now.progress("ratio", 0.72, 0.76))),
            lambda feature: scored if feature is None else 1.0,
            between(scored, 0.6, 1),
        )
        self.trap_ratios.draw(pen.fade(now.shown("ratio")), now.progress("ratio", 0, 0.7))
        shown = pen.fade(now.progress("ratio", 0.76, 0.8))
        self.trap_ratio_bars.draw(shown, lambda _: divided, now.progress("ratio", 0.95, 1))


def _grown(now: Moment, of_node: Round, untried: float, feature: int | None) -> float:
    """A feature's bar grows once it has been worked out. Those that never are come in the comparison."""
    turns = [trial.turn for trial in of_node.trials if trial.offer.feature == feature]
    return turns[0].scored.at(now) if turns else untried
