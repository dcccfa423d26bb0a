"""What `grow` and `predict` draw of a table with many features, read back from the frame alone."""

import itertools
import re
from itertools import product

import by_hand
import numpy as np
import pandas as pd
import pytest
from awkward import TABLES
from checks import FULL_HD, assert_clean_text, captions, read, redrawn, words_at
from claims import shows
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sweeps import sweep

import splitviz
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label

FRAME = TABLES["mixed"]()["data"]


def marks_at(clip, step):
    return Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of(step))


def middle(label):
    return label.x + label.width / 2


class Card:
    """A node as a student sees it: its words, and the label over it."""

    def __init__(self, box, labels):
        def words(role, top, bottom):
            near = (each for each in labels if each.role == role and top < each.y < bottom)
            return [each.text for each in near if box.left < middle(each) < box.right]

        self.box, self.children = box, []
        self.rule, self.prediction = (
            " ".join(words(role, box.top, box.bottom)) for role in ("rule", "prediction")
        )
        self.counts = [int(read(count)) for count in words("count", box.top, box.bottom)]
        self.answer = " ".join(words("answer", box.top - 100, box.top))

    def takes(self, rule, row):
        name, _, threshold = rule.partition(" ≤ ")
        said = re.split(", (?:or )?", self.answer)
        if pd.isna(row[name]):
            return "missing" in said
        if threshold:
            return ("yes" if row[name] <= read(threshold) else "no") in said
        return row[name] in said

    def leaf_of(self, row):
        if not self.children:
            return self
        taken = [child for child in self.children if child.takes(self.rule, row)]
        (child,) = taken or [child for child in self.children if child.answer == "any other"]
        return child.leaf_of(row)


def drawn_tree(marks):
    labels = [mark for mark in marks if isinstance(mark, Label)]
    cards = [Card(mark.points.bounds(0), labels) for mark in marks if mark.role == "card"]
    cards = sorted((card for card in cards if card.counts), key=lambda card: (card.box.top, card.box.left))
    waiting = iter(cards[1:])
    for card in cards:
        card.children = list(itertools.islice(waiting, 2 if card.rule else 0))
    return cards


def dots_at(marks, within=lambda x, y: True):
    """The place and the class of each row's dot."""
    shown = (mark for mark in marks if mark.role == "rows" and mark.alpha == 1)
    return [(x, y, "oD".index(mark.marker)) for mark in shown for x, y in mark.points.array if within(x, y)]


@pytest.mark.parametrize("depth", [2, 3])
@pytest.mark.parametrize(("scene", "step"), [("grow", "tree"), ("predict", "all-rows")])
def test_the_last_still_is_enough_to_predict_for_any_row_and_heaps_each_under_its_leaf(scene, step, depth):
    clip = splitviz.clip(scene, data=FRAME, max_depth=depth)
    marks = marks_at(clip, step)
    cards = drawn_tree(marks)
    leaves = [cards[0].leaf_of(row) for row in FRAME.to_dict("records")]
    predicted = clip.film.scene.tree.predict(clip.film.scene.dataset.x)
    assert [leaf.prediction for leaf in leaves] == [f"Survived = {label:.0f}" for label in predicted]
    tips, dots = [card for card in cards if not card.children], dots_at(marks)
    for tip in tips:
        own = FRAME.Survived[[leaf is tip for leaf in leaves]]
        heap = [label for x, _, label in dots if tip is min(tips, key=lambda each: abs(each.box.x - x))]
        assert tip.counts == [(own == 0).sum(), (own == 1).sum()] == [heap.count(0), heap.count(1)]
    assert all(card.children[0].answer.split(",")[0] != "no" for card in cards if card.children)
    assert words_at(clip, step, "key") == ["Survived:", "0", "1"]


def best_gain(column, y):
    if column.dtype == object or column.dtype == "str":
        sides = by_hand.subsets([None if pd.isna(cell) else cell for cell in column])
    else:
        lows = [(column <= value).to_numpy() for value in column.dropna().unique()]
        sides = [side for low in lows for side in (low, low | column.isna().to_numpy()) if not side.all()]
    return by_hand.impurity(y, "gini") - min(by_hand.score(y, side, "gini") for side in sides)


def test_features_are_ranked_by_gain_and_the_longest_bar_wins():
    clip, y = splitviz.clip("grow", data=FRAME), FRAME.Survived.to_numpy(str)
    gains = {name: best_gain(FRAME[name], y) for name in FRAME.columns[:-1]}
    marks = marks_at(clip, "root")
    names, figures = (
        [mark.text for mark in sorted((mark for mark in marks if mark.role == role), key=lambda mark: mark.y)]
        for role in ("bar-name", "gain")
    )
    assert names == sorted(gains, key=gains.get, reverse=True)
    assert names[0] == clip.explain()["tree"]["feature"]
    assert all(shows(figure, gains[name]) for name, figure in zip(names, figures, strict=True))
    bars = sorted(
        (mark.points.bounds(0) for mark in marks if mark.role == "gain-bar"), key=lambda box: box.top
    )
    assert [bar.width / bars[0].width for bar in bars] == pytest.approx(
        [gains[name] / gains[names[0]] for name in names]
    )
    weighing, subtraction = words_at(clip, "root", "gain-sum")
    root = clip.explain()["tree"]
    for side, (rows, impurity) in zip(
        ("left", "right"), re.findall(r"(\d+)/300×(\S+)", weighing), strict=True
    ):
        labels = np.repeat(["0", "1"], root[side]["value"])
        assert int(rows) == len(labels) and shows(impurity, by_hand.impurity(labels, "gini"))
    before, after, sign, gain = re.findall(r"\d\.\d+|[=≈]", subtraction)
    assert shows(before, by_hand.impurity(y, "gini")) and gain == figures[0]
    assert (sign == "=") == (read(before) - read(after) == pytest.approx(read(gain)))


@pytest.mark.parametrize("columns", [["sex"], ["deck"], ["age"], ["port"], ["fare"]])
def test_stacks_hide_no_row_and_have_each_on_its_side_of_the_cut(columns):
    frame = FRAME[[*columns, "Survived"]].assign(p=0.5, q=0.5)
    clip = splitviz.clip("grow", data=frame, x=[*columns, "p", "q"], y="Survived", max_depth=1)
    marks, root = marks_at(clip, "root"), clip.explain()["tree"]
    cut, ranking = next(mark for mark in marks if mark.role == "cuts").points.array[-1, 0], 770
    dots = dots_at(marks, lambda x, _: x < ranking)
    for side, is_left in (("left", True), ("right", False)):
        labels = [label for x, _, label in dots if (x < cut) == is_left]
        assert [labels.count(0), labels.count(1)] == root[side]["value"]
    places = np.array(dots)[:, :2]
    apart = np.linalg.norm(places[:, None] - places, axis=2) + 99 * np.eye(len(places))
    assert apart.min() >= min(mark.size for mark in marks if mark.role == "rows")


def test_rare_classes_are_counted():
    x = np.arange(4000) % 100 / 100
    y = np.where(np.isin(np.arange(4000), [1, 2, *range(90, 98)]), "yes", "no")
    clip = splitviz.clip("predict", data=pd.DataFrame({"x": x, "y": y}), max_depth=1, min_samples_leaf=1500)
    root = clip.explain()["tree"]
    counts = [count for node in (root, root["left"], root["right"]) for count in node["value"]]
    assert [read(count) for count in words_at(clip, "tree", "count")] == counts
    leaf = clip.explain()["leaf"]
    assert all(map(shows, words_at(clip, "leaf", "share"), np.divide(leaf["value"], leaf["n"])))


@pytest.mark.parametrize(
    ("table", "size"), sweep(product(["mixed", "many_features", "fifteen_classes"], [FULL_HD, (1080, 1080)]))
)
def test_the_node_under_discussion_is_in_words_however_large_the_tree(table, size):
    for scene, steps in (("grow", r"node-\d$"), ("predict", r"question-\d")):
        clip = splitviz.clip(scene, **TABLES[table](), max_depth=7)
        projector = Projector(clip.film, size)
        for step in clip.explain()["steps"]:
            if re.match(steps, step["name"]):
                marks = projector.marks(clip.film.timeline.end_of(step["name"]))
                lit = " ".join(mark.text for mark in marks if mark.role == "rule" and mark.alpha == 1)
                assert re.sub(" = .*| or missing", "", step["placeholders"]["rule"]) in lit
        marks = projector.marks(clip.film.timeline.end_of("leaf" if scene == "predict" else "root"))
        assert any(mark.role == "prediction" and mark.alpha == 1 for mark in marks)


@pytest.mark.parametrize(("scene", "depth"), [("grow", 3), ("predict", 4)])
def test_a_view_that_moves_has_clean_text_and_no_jump(scene, depth):
    clip = splitviz.clip(scene, data=FRAME, max_depth=depth)
    assert_clean_text(clip, shares=(0.25,), changes=(0.85,))
    projector, timeline = Projector(clip.film, (480, 270)), clip.film.timeline
    for before, after in itertools.pairwise(timeline.spans):
        ended, begun = (
            redrawn(projector, now) for now in (timeline.end_of(before.name), timeline.at(after.start))
        )
        assert np.abs(ended.astype(int) - begun).max() <= 2, after.name


def test_predict_says_which_way_a_value_or_a_gap_goes():
    for sex, age in itertools.product(["male", "female"], [4, None]):
        row = {"sex": sex, "age": age, "deck": 1, "fare": 9, "port": None}
        clip = splitviz.clip("predict", data=FRAME, max_depth=4, point=row)
        node, said = clip.explain()["tree"], captions(clip)
        for number in range(1, len(clip.explain()["path"]) + 1):
            value, caption = row[node["feature"]], said[f"question-{number}"]
            if value is None:
                side = node["missing"]
            else:
                goes_left = (
                    value in node["categories"] if "categories" in node else value <= node["threshold"]
                )
                side = "left" if goes_left else "right"
            assert caption.endswith({"left": ("left.", "yes."), "right": ("right.", "no.")}[side])
            assert f"is {value or 'missing'}," in caption
            node = node[side]


def test_best_first_growth_is_shown_in_its_own_order_and_says_why_it_stopped():
    frame = TABLES["many_features"]()["data"].iloc[:, :4]
    x, y = frame.iloc[:, :3], frame.iloc[:, 3]
    clip = splitviz.clip("grow", data=frame, max_leaf_nodes=10)
    theirs, said = DecisionTreeRegressor(max_leaf_nodes=10).fit(x, y).tree_, captions(clip)
    in_turn = sorted(np.flatnonzero(theirs.children_left > 0), key=lambda node: theirs.children_left[node])
    steps = [step for step in clip.explain()["steps"] if re.match(r"root$|node-\d$", step["name"])]
    assert [int(step["placeholders"]["rows"].split()[0]) for step in steps] == list(
        theirs.n_node_samples[in_turn[:7]]
    )
    assert "helps the tree most" in said["node-2-scan"] and "best first: 2 more splits" in said["deeper"]
    assert "limit on leaves" in said["tree"] and "depth limit" not in said["tree"]
    assert (
        "limit on leaves"
        not in captions(splitviz.clip("grow", data=frame, max_leaf_nodes=10, max_depth=2))["tree"]
    )


def test_a_price_on_leaves_is_given_as_the_reason_for_stopping():
    said = captions(splitviz.clip("grow", data=FRAME, ccp_alpha=0.01))["tree"]
    assert "less than α" in said and "limit" not in said


def test_balanced_gains_are_scikit_learns_and_counts_stay_rows():
    frame = TABLES["rare_classes"]()["data"]
    clip = splitviz.clip("grow", data=frame, class_weight="balanced", max_depth=1)
    theirs = (
        DecisionTreeClassifier(max_depth=1, class_weight="balanced").fit(frame.iloc[:, :3], frame.kind).tree_
    )
    total = theirs.impurity * theirs.weighted_n_node_samples
    following = splitviz.clip("predict", data=frame, class_weight="balanced", max_depth=1)
    leaf = 1 if following.explain()["path"][0]["answer"] == "yes" else 2
    assert shows(
        re.search(r"has (\S+) of the weight", captions(following)["leaf"])[1], theirs.value[leaf].max()
    )
    assert shows(words_at(clip, "root", "gain")[-1], (total[0] - total[1:].sum()) / len(frame))
    assert [
        read(count) for count in words_at(clip, "data", "count")
    ] == frame.kind.value_counts().sort_index().tolist()


@pytest.mark.parametrize("scene", ["grow", "predict"])
def test_a_model_is_replayed_on_a_few_rows_that_leave_nodes_empty(scene):
    frame = TABLES["many_features"]()["data"].iloc[:, :5]
    model = DecisionTreeRegressor(max_depth=4).fit(frame.iloc[:, :4], frame.iloc[:, 4])
    clip = splitviz.clip(scene, model=model, data=frame[:3], y=frame.columns[4])
    assert_clean_text(clip, shares=(1,), changes=())


def test_no_stack_stands_outside_the_values_that_the_rows_have():
    random = np.random.RandomState(0)
    frame = pd.DataFrame({"age": random.uniform(0.4, 80, 600).round(1), "p": 0.5, "q": 0.5})
    frame["y"] = np.where(frame.age < 6.3, "a", "b")
    marks = marks_at(splitviz.clip("grow", data=frame, x=["age", "p", "q"], y="y"), "root")
    zero = next(
        middle(mark) for mark in marks if isinstance(mark, Label) and mark.text == "0" and mark.x < 200
    )
    assert min(x for x, _, _ in dots_at(marks)) >= zero - 4


def test_a_skewed_number_has_its_tail_squeezed_so_that_no_dot_hides_another():
    random = np.random.RandomState(0)
    fares = np.concatenate([random.uniform(7, 30, 700), 30 + random.exponential(60, 200)]).round(2)
    frame = pd.DataFrame({"fare": fares, "p": 0.5, "q": 0.5, "y": np.where(fares < 11, "a", "b")})
    marks = marks_at(splitviz.clip("grow", data=frame, x=["fare", "p", "q"], y="y"), "root")
    places = np.array(dots_at(marks, lambda x, _: x < 770))[:, :2]
    apart = np.linalg.norm(places[:, None] - places, axis=2) + 99 * np.eye(len(places))
    assert len(places) == 900 and apart.min() >= 5
