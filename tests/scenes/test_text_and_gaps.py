"""Lessons on tables with text and gaps: their JSON, rules, captions and maps, against answers found apart."""

import json
import re

import by_hand
import numpy as np
import pandas as pd
import pytest
from checks import FULL_HD, assert_clean_text, assert_frames_are_pure, captions, read, words_at
from claims import items, pick, shows
from sklearn.tree import DecisionTreeClassifier
from sweeps import only

import splitviz
from splitviz.cli.report import report
from splitviz.engine import Threshold
from splitviz.lecture.assemble import Lecture
from splitviz.lesson.projector import Projector
from splitviz.panels.plots.scatter import Scatter
from splitviz.panels.trees.region_map import RegionMap
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page

SMELLS = ["almond", "anise", "fishy", "foul", "musty", "none", "spicy"]


def table(seed, n=60, classes=2, gaps=0.15, smells=SMELLS):
    random = np.random.RandomState(seed)
    codes, size = random.randint(len(smells), size=n), random.randint(40, size=n) / 2
    y = random.normal(size=len(smells))[codes] + size / 10 + random.normal(0, 0.5, n)
    lacking = random.choice(["smell", "size", ""], n, p=[gaps, gaps, 1 - 2 * gaps])
    y += random.normal() * (lacking != "")
    return pd.DataFrame(
        {
            "smell": pd.Series(np.array(smells)[codes]).where(lacking != "smell"),
            "size": np.where(lacking == "size", np.nan, size),
            "y": np.array(list("pqr"))[np.argsort(np.argsort(y)) * classes // n] if classes else y.round(2),
        }
    )


def target(frame):
    return frame.y.to_numpy(float if frame.y.dtype.kind == "f" else str)


def texts(column):
    return [None if pd.isna(value) else value for value in column]


def goes_left(frame, node):
    """By the JSON alone."""
    column = frame[node["feature"]]
    if "categories" in node:
        assert node["threshold"] is None
        left = column.isin(node["categories"])
    else:
        left = column.notna() if node["threshold"] is None else column <= node["threshold"]
    return np.where(column.isna(), node["missing"] == "left", left)


def says_yes(frame, rule):
    """By a printed rule alone."""
    name, sign, rest = rule.split(" ", 2)
    column = frame[name]
    if rest == "known":
        return column.notna().to_numpy()
    listed = items(rest)
    holds = column <= read(listed[0]) if sign == "≤" else column.isin(listed)
    return (holds | (column.isna() & ("missing" in listed))).to_numpy()


def notices(clip):
    return " ".join(clip.film.scene.notices())


@pytest.mark.parametrize("seed", range(24))
def test_the_json_and_the_printed_rules_route_rows_as_the_tree_does(seed):
    frame = table(seed, classes=[0, 2, 3][seed % 3])
    clip = splitviz.clip("grow", data=frame, max_depth=4, categories=["subsets", "one-hot"][seed % 2])
    scene, facts = clip.film.scene, json.loads(json.dumps(clip.explain(), allow_nan=False))
    assert facts["rows"] == {"used": 60, "dropped": 0} and list(facts["importances"]) == ["smell", "size"]
    waiting = [(facts["tree"], scene.tree.root, frame)]
    for node, own, rows in waiting:
        assert node["n"] == len(rows)
        assert node["impurity"] == pytest.approx(
            by_hand.impurity(target(rows), facts["criterion"]), abs=1e-12
        )
        if "feature" in node:
            left = goes_left(rows, node)
            assert (says_yes(rows, str(scene.words.rule_at(scene.tree, own))) == left).all()
            yes, no = scene.tree.children(own)
            waiting += [(node["left"], yes, rows[left]), (node["right"], no, rows[~left])]


def test_a_rule_does_not_speak_of_gaps_that_went_another_way():
    frame = pd.DataFrame({"a": [1, 2, 3, 4, 5, 6, 7, 8, None], "y": [0.5, 0.5, 9, 9, 9, 9, 9, 12, 0.5]})
    clip = splitviz.clip("grow", data=frame.assign(b=0.5), x=["a", "b"], y="y")
    assert words_at(clip, "tree", "rule") == ["a ≤ 2.5", "a ≤ 7.5"]
    assert words_at(clip, "tree", "answer") == ["yes, or missing", "no", "yes", "no"]
    assert "a ≤ 2.5 or missing" in captions(clip)["root"]
    assert clip.explain()["tree"]["right"]["missing"] == "left"  # the larger side, as in scikit-learn


@pytest.mark.parametrize("seed", range(8))
def test_one_hot_with_gaps_dropped_is_scikit_learn_on_dummies(seed):
    frame = table(seed, n=150)
    facts = splitviz.clip("importance", data=frame, categories="one-hot", gaps="drop", max_depth=2).explain()
    dummies = pd.get_dummies(frame.dropna().drop(columns="y"))
    model = DecisionTreeClassifier(max_depth=2, min_samples_leaf=10, random_state=0).fit(
        dummies, frame.dropna().y
    )
    by_column = pd.Series(model.feature_importances_).groupby(dummies.columns.str.split("_").str[0]).sum()
    assert facts["rows"]["used"] == len(dummies)
    assert facts["importances"] == pytest.approx(by_column.to_dict())


@pytest.mark.parametrize("dummy_na", [False, True])
def test_a_model_on_one_hot_columns_is_replayed_by_column(dummy_na):
    frame = table(3, n=200)
    dummies = pd.get_dummies(frame.drop(columns="y"), dummy_na=dummy_na)
    model = DecisionTreeClassifier(max_depth=6, random_state=0).fit(dummies, frame.y)
    scene = splitviz.clip("grow", model=model, data=frame, y="y").film.scene
    assert [feature.name for feature in scene.dataset.features] == ["size", "smell"]
    assert scene.tree.predict_shares(scene.dataset.x) == pytest.approx(model.predict_proba(dummies))
    assert scene.tree.importances() == pytest.approx(
        [model.feature_importances_[0], model.feature_importances_[1:].sum()]
    )
    assert not scene.dataset.model_stands_apart


def test_a_row_goes_only_for_its_target_or_every_feature_and_the_picture_says_why():
    frame = table(0, gaps=0)
    frame.loc[:2, "smell"], frame.loc[1:5, "size"] = None, np.nan
    assert "Left out: 2 of 60 points, for a gap in smell and size." in notices(
        splitviz.clip("grow", data=frame)
    )
    assert "Left out: 5 of 60 points, for a gap in size." in notices(
        splitviz.clip("1d", data=frame, x="size")
    )
    assert (
        notices(splitviz.clip("grow", data=frame, gaps="drop"))
        == "Left out: 6 of 60 points, for a gap in smell or size."
    )
    frame.loc[9, "y"] = None
    assert "Left out: 3 of 60 points, for a gap in y or in every feature." in notices(
        splitviz.clip("grow", data=frame)
    )


def test_a_column_of_ticks_and_blanks_is_not_constant():
    frame = table(0, gaps=0).assign(ticked=lambda frame: np.where(frame.y == "p", "x", None))
    assert "split ticked is known" in splitviz.clip("grow", data=frame, y="y").summary()
    assert "ticked (constant)" in splitviz.clip("grow", data=frame, y="y", gaps="drop").summary()


def test_a_heuristic_is_owned_up_to():
    towns = [f"town {k}" for k in range(13)]
    clip = splitviz.clip("grow", data=table(0, n=200, classes=3, gaps=0, smells=towns))
    assert notices(clip) == "Not every subset of smell is tried: only cuts in order of each class’s share."
    assert "heuristic" in clip.summary() and "heuristic" in " ".join(clip.explain()["notes"])
    for scene, classes, smells in (("grow", 2, towns), ("grow", 3, towns[:12]), ("boost", 3, towns)):
        assert "subset" not in notices(splitviz.clip(scene, data=table(0, 200, classes, 0, smells)))


def test_a_forest_draws_whole_columns():
    facts = splitviz.clip("forest", data=table(1), trees=4).explain()
    assert (facts["max_features"], list(facts["importances"])) == (1, ["smell", "size"])


@pytest.mark.parametrize("seed", range(12))
def test_each_point_lies_in_a_piece_of_its_own_leaf_and_the_pieces_fill_the_map(seed):
    features = [["smell", "size"], ["size", "smell"], ["smell"]][seed % 3]
    film = splitviz.clip("grow", data=table(seed, classes=3), x=features, y="y", max_depth=5).film
    page, tree = Page(film.theme, film.typeface, Box(0, 0, 900, 900)), film.scene.tree
    view = Scatter(page, page.body, film.scene.words, range(len(features)))
    regions, area = RegionMap(view, tree), view.plot.area
    assert len(view.spots) == len(film.scene.dataset)
    for (x, y), leaf in zip(view.spots, tree.apply(view.x), strict=True):
        assert any(
            box.left < x < box.right and box.top < y < box.bottom for box in regions.boxes(tree.nodes[leaf])
        )
    covered = sum(box.width * box.height for leaf in tree.leaves for box in regions.boxes(leaf))
    assert covered == pytest.approx(area.width * area.height)


def one_d_cases():
    for seed in range(60):
        random = np.random.RandomState(seed)
        classes, smells = (
            pick(random, 0, 0, 2, 3),
            pick(random, SMELLS[:2], SMELLS, SMELLS, list("abcdefghijklmn")),
        )
        options = {"categories": pick(random, "subsets", "subsets", "subsets", "one-hot")}
        options["criterion"] = "gini" if classes else pick(random, "squared_error", "absolute_error")
        yield table(seed, 12 * len(smells), classes, 0, smells), options


def test_every_claim_of_1d_on_text():
    said = set()
    for frame, options in one_d_cases():
        clip = splitviz.clip("1d", data=frame, x="smell", **options)
        steps, facts, y, name = captions(clip), clip.explain(), target(frame), options["criterion"]
        order = [
            clip.film.scene.dataset.features[0].categories[code]
            for code in clip.film.scene.lesson.lineup.order
        ]
        score = by_hand.score(y, goes_left(frame, facts["tree"]), name)
        assert facts["tree"]["categories"] == sorted(order[: len(facts["tree"]["categories"])])
        assert shows(facts["steps"][0]["placeholders"]["score"], score)
        said.add(kind := " ".join(steps["sort"].split()[:2]))
        if kind == "The trick:":
            keys = (frame.y == "q" if by_hand.has_classes(y) else frame.y).groupby(frame.smell).mean()[order]
            assert (np.diff(keys) > -1e-12).all() and name != "absolute_error"
            assert ("share of q" if by_hand.has_classes(y) else "mean y") in steps["sort"]
        assert (kind == "With only") == (len(order) == 2)
        if kind == "There are":
            assert len(order) > 12 and "Not every subset" in notices(clip)
        elif len(order) <= 12 or kind == "One-hot encoding":
            sides = by_hand.subsets(texts(frame.smell), one_at_a_time=options["categories"] == "one-hot")
            assert score == pytest.approx(min(by_hand.score(y, left, name) for left in sides))
        value, answer = re.search("smell = (.+) goes (left|right)", steps["predict"]).groups()
        assert (answer == "left") == (value in facts["tree"]["categories"])
    assert said == {"The trick:", "With only", "One-hot encoding", "Here sorting", "There are"}


@pytest.mark.parametrize("classes", only([2], [0, 2, 3]))
def test_values_sort_themselves_cleanly_and_end_under_their_own_figures(classes):
    frame = table(5, classes=classes, gaps=0)
    clip = splitviz.clip("1d", data=frame, cut=["smell=foul,none", "smell=anise"])
    assert_clean_text(clip, shares=np.linspace(0.5, 1, 12), changes=())
    assert_frames_are_pure(clip)
    if classes == 3:
        return
    marks = Projector(clip.film, FULL_HD).marks(clip.film.timeline.end_of("sort"))
    names = sorted((mark.x, mark.text) for mark in marks if getattr(mark, "text", "") in SMELLS)
    figures = sorted((mark.x, mark.text) for mark in marks if mark.role == "value-figure")
    keys = (frame.y == "q" if classes else frame.y).groupby(frame.smell).mean()
    assert [keys[name] for _, name in names] == sorted(keys)
    assert all(shows(figure, keys[name]) for (_, name), (_, figure) in zip(names, figures, strict=True))


@pytest.mark.parametrize(
    ("cut", "rule"),
    [
        ("smell=none, Almond,anise", "smell = almond, anise or none"),
        ("smell=foul,missing", "smell = foul or missing"),
        ("smell=missing", "smell is known"),
        ("size<=7", "size ≤ 7"),
        ("size<=7 or missing", "size ≤ 7 or missing"),
        ("size=missing", "size is known"),
    ],
)
def test_gini_works_any_kind_of_cut(cut, rule):
    frame = table(2)
    clip = splitviz.clip("gini", data=frame, cut=cut)
    facts, steps, y = clip.explain(), captions(clip), target(frame)
    assert f"Try cut A: {rule}." in steps["cut-1-sort"]
    assert ("Those points go left" in steps["cut-1-sort"]) == (" = " in rule)
    assert (goes_left(frame, facts["cuts"][0]) == says_yes(frame, rule)).all()
    assert facts["cuts"][0]["score"] == pytest.approx(by_hand.score(y, says_yes(frame, rule), "gini"))
    for each in facts["scan"]:
        assert each["score"] == pytest.approx(by_hand.score(y, goes_left(frame, each), "gini"))
    assert f"tries {len(facts['scan'])} questions" in steps["scan"]
    figures = words_at(clip, "scan", "figure")
    assert len(figures) == 7 and all(map(shows, figures, sorted(each["score"] for each in facts["scan"])))


@pytest.mark.parametrize("features", [["smell"], None])
@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"categories": "one-hot"}, "is better, but not among them"),
        ({"min_samples_leaf": 9}, "leaves too few"),
    ],
)
def test_gini_gives_the_true_reason_why_a_better_cut_was_not_taken(options, reason, features):
    frame = pd.DataFrame({"smell": list("abcdef") * 4, "b": [0.5] * 23 + [1], "c": [1] + [0.5] * 23})
    frame["y"] = np.where(frame.smell.isin(["a", "b"]), "p", "q")
    clip = splitviz.clip("gini", data=frame, x=features, cut="smell=a,b", **options)
    assert f"Cut A {reason}" in captions(clip)["scan"]


@pytest.mark.parametrize(
    ("scene", "step"), [("gini", "scan"), ("grow", "root"), ("importance", "all-splits")]
)
def test_a_tie_between_subsets_is_not_put_down_to_a_threshold(scene, step):
    frame = pd.DataFrame({"a": list("uvwx") * 10, "y": list("pqrs") * 10})
    assert "then the first cut tried" in captions(splitviz.clip(scene, data=frame))[step]


def test_a_value_may_hold_a_comma_or_be_called_missing():
    frame = pd.DataFrame({"a": ["x, y", "x", "y", "missing"] * 3, "b": [0.5, 1.5, 2.5, 3.5] * 3})
    for cut, values in (("a=x, y", ["x, y"]), ("a=y,x", ["x", "y"]), ("a=missing", ["missing"])):
        assert (
            splitviz.clip("gini", data=frame, cut=cut, x="a", y="b").explain()["cuts"][0]["categories"]
            == values
        )


@pytest.mark.parametrize(
    ("cut", "message"),
    [
        ("smell=foul,fisy", "never 'fisy'.*fishy"),
        ("smell=foul,", "never ''"),
        ("smell<=foul", 'holds text, so write "smell=almond"'),
        ("size=3", "holds no text"),
        (f"smell={','.join(SMELLS)},missing", "every row on one side"),
    ],
)
def test_a_bad_cut_is_refused(cut, message):
    with pytest.raises(splitviz.InputError, match=message):
        splitviz.clip("gini", data=table(2), cut=cut)


@pytest.mark.parametrize("scene", ["1d", "gini", "grow", "criteria"])
def test_ordered_values_keep_their_order(scene):
    doses = ["low", "medium", "high"]
    dose = pd.Categorical(np.repeat(doses, [10, 10, 12]), doses, ordered=True)
    frame = pd.DataFrame({"dose": dose, "y": np.repeat([1.5, 9.5, 0.5], [10, 10, 12])})
    clip = splitviz.clip(scene, data=frame)
    assert clip.explain()["tree"]["categories"] == [
        "low",
        "medium",
    ]  # medium against the rest would score less
    assert "dose ≤ medium" in clip.summary()
    assert splitviz.clip(scene, data=frame, categories="one-hot").explain()["tree"]["categories"] == [
        "medium"
    ]
    assert splitviz.clip("gini", data=frame, cut="dose<=low").explain()["cuts"][0]["left"]["n"] == 10


@pytest.mark.parametrize(
    ("point", "typed"),
    [
        ({"smell": "foul", "size": 3}, "smell=foul,size=3"),
        ({"Smell": "none", "size": np.float64(17.5)}, "smell=none,size=17.5"),
        ({"smell": None, "size": 3.0}, "smell=missing,size=3"),
        ({"smell": "anise", "size": float("nan")}, "smell=anise,size="),
    ],
)
def test_a_point_is_a_dict_or_text_and_may_have_a_gap(point, typed):
    frame = table(4)
    facts, as_typed = (
        splitviz.clip("predict", data=frame, point=each, max_depth=3).explain() for each in (point, typed)
    )
    row, node = pd.DataFrame([{name.lower(): value for name, value in point.items()}]), facts["tree"]
    assert facts == as_typed and list(facts["point"].values()) == texts(row.iloc[0])
    for asked in facts["path"]:
        assert says_yes(row, asked["rule"])[0] == goes_left(row, node)[0] == (asked["answer"] == "yes")
        node = node["left" if asked["answer"] == "yes" else "right"]
    assert facts["leaf"] == node


def test_a_lecture_gives_a_point_as_a_table(tmp_path):
    path = tmp_path / "lecture.toml"
    point = '{ outlook = "overcast", humidity = "missing" }'
    path.write_text(f'version = 1\n[[clip]]\nscene = "predict"\ndata = "tennis"\npoint = {point}')
    part = Lecture(path, {}).programme.parts[-1]
    assert "Its outlook is overcast, so it goes left." in part.film.timeline.spans[2].caption


def test_criteria_passes_over_a_feature_with_one_cut_and_says_how_text_is_lined_up():
    frame = table(1, gaps=0).assign(twin=lambda frame: frame.y.map({"p": "a", "q": "b"}))
    clip = splitviz.clip("criteria", data=frame, y="y", x="smell")
    assert "twin" not in splitviz.clip("criteria", data=frame, y="y").explain()["features"]
    assert "lined up to suit Gini" in notices(clip)
    for winner in clip.explain()["winners"]:
        scores = [
            by_hand.score(target(frame), left, winner["criterion"])
            for left in by_hand.subsets(texts(frame.smell))
        ]
        assert winner["score"] == pytest.approx(min(scores))


def test_explain_prints_each_kind_of_question():
    frame = pd.DataFrame({"a": ["u", "v", None, "w"] * 4, "b": [1, 1, 1, 1, None, None, None, None] * 2})
    frame["y"] = 10.5 * ~frame.a.isin(["v", "w"]) + frame.b.isna()
    printed = report("", splitviz.clip("grow", data=frame, x=["a", "b"]).explain(brief=True))
    assert "root: a in {u} or missing (" in printed and "left: b is known (" in printed


def few_valued(seed):
    """Only some smells come in size 1, so a node may put its threshold on that very value."""
    frame = table(seed, n=120, classes=3)
    frame["size"] = (frame["size"] // 7).mask(lambda size: (size == 1) & (frame.smell < "g"), 2)
    return frame.assign(rank=np.random.RandomState(seed).randint(4, size=len(frame)))


@pytest.mark.parametrize("features", [["smell", "size"], ["size", "smell"], ["size", "rank"]])
@pytest.mark.parametrize("seed", range(3))
def test_a_map_spreads_the_rows_of_a_few_valued_number_and_no_cut_parts_them(seed, features):
    film = splitviz.clip("grow", data=few_valued(seed), x=features, y="y").film
    page, size = Page(film.theme, film.typeface, Box(0, 0, 900, 900)), features.index("size")
    view = Scatter(page, page.body, film.scene.words, [0, 1])
    axis = (view.plot.x, view.plot.y)[size]
    assert axis.clouds == (0, 1, 2) and len(np.unique(view.spots, axis=0)) == len(view.spots)
    for threshold in (0, 0.5, 0.9, 1, 1.1):
        for box, answer in view.parted(view.plot.area, Threshold(size, threshold)).parts:
            x, y = view.spots.T
            inside = (box.left < x) & (x < box.right) & (box.top < y) & (y < box.bottom)
            assert inside.any() and ((view.x[inside, size] <= threshold) == (answer == 0)).all()
    assert [axis.row_value(float(axis.fraction(place))) for place in (0.75, 1.25)] == [1, 1]


@pytest.mark.parametrize(("level_of_gaps", "is_said"), [(0.0, True), (9.0, False)])
def test_surface_says_when_a_plateau_is_in_pieces(level_of_gaps, is_said):
    size = [*range(8), np.nan, np.nan]
    frame = pd.DataFrame(
        {"size": size, "other": [0, 1] * 5, "y": [0.0] * 4 + [9.0] * 4 + [level_of_gaps] * 2}
    )
    clip = splitviz.clip("surface", data=frame, x=["size", "other"], y="y", task="regression")
    assert ("several pieces" in captions(clip)["depth-1"]) == is_said


def test_the_fall_in_1d_is_marked_as_rounded_just_where_the_figures_on_show_give_another():
    marked = set()
    for seed in range(40):
        clip = splitviz.clip("1d", data=table(seed, gaps=0), x="smell", y="y")
        before, after = map(float, re.findall(r"\d\.\d+", captions(clip)["result"]))
        [fall] = [text for text in words_at(clip, "result") if text.endswith("lower")]
        is_as_worked = int(re.search(r"\d+", fall)[0]) == round(100 * (1 - after / before))
        assert fall.startswith("≈") != is_as_worked
        marked.add(is_as_worked)
    assert marked == {True, False}


def test_gini_names_the_feature_of_a_long_subset():
    smells = ["aniseed", "almonds", "creosote", "pungent", "nothing"]
    clip = splitviz.clip("gini", data=table(1, smells=smells), cut="smell=aniseed,creosote")
    assert words_at(clip, "cut-1", "rule") == ["A: smell = aniseed or creosote"]
