"""The page's questions in id3, predict, prune, overfit and surface, against independent answers."""

import re
from collections import Counter

import by_hand
import id3_by_hand
import mixed_models
import numpy as np
import pytest
from claims import Case, any_criterion, number, pick, shows, tables

import splitviz
from splitviz.story.exercise import Grid


def _asked(clip):
    """Each question by its name, and each step's caption."""
    if clip.film.scene.stand_in():
        return {}, {}
    captions = {step["name"]: step["caption"] for step in clip.explain()["steps"]}
    return {ask.exercise.name: ask for ask in clip.film.scene.quiz()}, captions


def _grid(ask):
    return next(line for line in ask.given if isinstance(line, Grid))


def _right(ask):
    return [ask.exercise.answer.options[place] for place in ask.exercise.answer.right]


def _is(ask, value):
    answer = ask.exercise.answer
    return shows(answer.number, value) and abs(answer.number.seen - value) <= answer.within


def test_id3_asks_for_entropies_gains_and_winners_as_brute_force_finds_them():
    seen = Counter()
    for seed in range(45):
        rows, by_ratio = id3_by_hand.seeded(seed), seed % 3 == 0
        if len({row["y"] for row in rows}) == 1:
            continue
        clip = splitviz.clip("id3", **id3_by_hand.table_of(rows), score="gain-ratio" if by_ratio else "gain")
        asks, captions = _asked(clip)
        seen.update(list(asks))

        def where(ask, rows=rows):
            condition = re.search(r"where (.+?)( ask about)?\?", ask.exercise.prompt)[1]
            return [row for row in rows if id3_by_hand.holds(condition, row)]

        if ask := asks.get("entropy"):
            assert _is(ask, id3_by_hand.mix(where(ask)))
        if ask := asks.get("gain"):
            name = _grid(ask).header[0]
            assert _is(ask, id3_by_hand.ask_about(rows, name).gain)
            assert captions[ask.before].startswith(f"The same for {name}.")
        if ask := asks.get("winner"):
            node = id3_by_hand.Node(where(ask), "ratio" if by_ratio else "gain", 1)
            leaders = [leader.name for leader in node.leaders]
            assert _right(ask) == [name for name in ask.exercise.answer.options if name in leaders]
            assert captions[ask.before].endswith(f" {_right(ask)[0]}.")
        if ask := asks.get("trap"):
            assert _is(ask, id3_by_hand.mix(rows))
            assert shows(re.search(r"all (\S+) bits", captions["trap"])[1], id3_by_hand.mix(rows))
    assert min(seen[name] for name in ("entropy", "gain", "winner", "trap")) >= 5


def test_predict_asks_for_the_leaf_that_brute_force_reaches():
    seen = Counter()
    for random, x, y in tables(44):
        row, depth = random.normal(size=x.shape[1]).round(3), pick(random, 1, 2, 2, 3)
        point = dict(zip("abc", row.tolist(), strict=False))
        case = Case("predict", x, y, max_depth=depth, criterion=any_criterion(random, y), point=point)
        asks, captions = _asked(case.clip)
        seen.update(list(asks))
        way = case.tree.way(row)
        if ask := asks.get("leaf"):
            assert ask.exercise.answer.right == [case.tree.leaves().index(way[-1])]
            assert shows(_right(ask)[0].split(": ")[1], way[-1].prediction)
            assert ask.before == "row" or x.shape[1] > 2  # a map would show it
        if ask := asks.get("turn"):
            goes_left = way[2] is way[1].children[0]
            assert _right(ask) == ["left" if goes_left else "right"]
            assert captions[ask.before].endswith("so yes." if goes_left else "so no.")
        if ask := asks.get("chance"):
            share = np.mean(way[-1].y == way[-1].prediction)
            assert _is(ask, 100 * share)
            assert shows(re.search(r"\S+%", captions["leaf"])[0], share)
    assert min(seen[name] for name in ("leaf", "turn", "chance")) >= 3


@pytest.mark.parametrize(
    ("kind", "target"), [("rf", "spend"), ("rf", "tier"), ("gb", "spend"), ("gb", "stays")]
)
def test_predict_asks_for_what_the_fitted_ensemble_itself_says(kind, target):
    frame = mixed_models.mixed_table(80).dropna()
    features = frame[["age", "visits"]]
    model, row = mixed_models.unfitted(kind, target).fit(features, frame[target]), features.iloc[[3]]
    asks, _ = _asked(splitviz.clip("predict", model=model, data=frame, y=target, point=row.iloc[0].to_dict()))
    if target == "spend":
        expected = {"average" if kind == "rf" else "sum": model.predict(row)[0]}
    elif kind == "rf":
        expected = {"average": 100 * model.predict_proba(row).max()}
    else:
        expected = {"sum": model.decision_function(row)[0], "chance": 100 * model.predict_proba(row)[0, 1]}
    assert asks.keys() == expected.keys()
    assert all(_is(asks[name], value) for name, value in expected.items())


def test_prune_asks_for_the_weakest_link_and_the_tree_that_it_keeps():
    places = {"weakest": set(), "keep": set()}
    for random, x, y in tables(22, lengths=(14, 24)):
        rule = pick(random, "min", "one-se")
        case = Case("prune", x, y, max_depth=4, folds=3, rule=rule, criterion=any_criterion(random, y))
        asks, captions = _asked(case.clip)
        for name, ask in asks.items():
            places[name] |= set(ask.exercise.answer.right)
        if ask := asks.get("weakest"):
            links = [(number(leaves), removed) for _, leaves, removed in _grid(ask).rows]
            gains = [number(removed) / (leaves - 1) for leaves, removed in links]
            assert ask.exercise.answer.right == [np.argmin(gains)]
            shown = number(re.search(r"extra leaf: (\S+?)\.( |$)", captions["weakest"])[1])
            assert min(gains) == pytest.approx(shown, rel=0.01)
            gone = by_hand.pruned_at(case.tree, 0.99 * shown)
            real = [(node.total, node.leaves(pruned=gone)) for node in case.tree.branches()]
            leaves, removed = links[np.argmax(gains)]
            assert any(
                len(own) == leaves and shows(removed, (total - sum(leaf.total for leaf in own)) / len(y))
                for total, own in real
            )
        if ask := asks.get("keep"):
            errors = {number(leaves): number(error) for leaves, _, error in _grid(ask).rows}
            limit = number(ask.given[-1].split(" is ")[1][:-1]) if rule == "one-se" else min(errors.values())
            kept = min(leaves for leaves, error in errors.items() if error <= limit)
            assert kept == number(_right(ask)[0]) == case.facts["best_leaves"]
            assert rule == "one-se" or list(errors.values()).count(limit) == 1
    assert all(len(own) > 1 for own in places.values())


def test_overfit_asks_about_errors_as_brute_force_finds_them():
    seen = Counter()
    for random, x, y in tables(33, lengths=(24, 40)):
        case = Case("overfit", x, y, max_depth=5, criterion=any_criterion(random, y))
        asks, captions = _asked(case.clip)
        if not asks:
            continue
        seen.update(list(asks))
        parts = case.clip.film.scene.lesson.parts
        tree, depths = case.grown(parts.train), [each["depth"] for each in case.facts["depths"]]
        train, validation = (
            [by_hand.error(tree.predict(x[rows], depth), y[rows]) for depth in depths]
            for rows in (parts.train, parts.validation)
        )
        if ask := asks.get("training-error"):
            assert _is(ask, 100 * train[0])
        if ask := asks.get("rising"):
            assert _right(ask) == ["only the validation error"]
            assert not any(map(by_hand.below, train, train[1:]))
            assert validation[-1] > min(validation)
            assert "validation rises" in captions[ask.before]
        if ask := asks.get("depth"):
            best = depths[by_hand.first_lowest(validation)]
            assert _right(ask) == [f"depth = {best}"]
            assert captions[ask.before].endswith(f" {best}.")
            errors = sorted(number(row[-1]) for row in _grid(ask).rows)
            assert errors[0] < errors[1]
    assert min(seen[name] for name in ("training-error", "rising", "depth")) >= 3


def test_surface_asks_for_the_first_cuts_score_and_the_plateaus_that_follow():
    seen = Counter()
    for random, x, y in tables(22, widths=(2,), lengths=(14, 40)):
        case = Case("surface", x, y, max_depth=3, criterion=any_criterion(random, y))
        asks, captions = _asked(case.clip)
        seen.update(list(asks))
        if ask := asks.get("score"):
            assert _is(ask, sum(leaf.total for leaf in case.tree.leaves(1)) / len(y))
            assert abs(ask.exercise.answer.number.seen - case.parent) > ask.exercise.answer.within / 2
        if ask := asks.get("plateaus"):
            depth = int(ask.before[-1])
            assert ask.exercise.answer.number.seen == 2**depth == len(case.tree.leaves(depth))
            assert f"{2**depth} plateaus" in captions[ask.before]
    assert min(seen["score"], seen["plateaus"]) >= 5


@pytest.mark.parametrize("scene", ["predict", "overfit", "surface"])
def test_weighted_rows_are_never_counted_as_if_they_were_alike(scene):
    random = np.random.RandomState(1)
    x = random.normal(size=(60, 2)).round(2)
    y = np.where(x[:, 0] + random.normal(size=60) > 0.6, "p", "q")
    counting = {"chance", "training-error", "score"}
    assert counting & _asked(Case(scene, x, y).clip)[0].keys()
    assert not counting & _asked(Case(scene, x, y, class_weight="balanced").clip)[0].keys()
