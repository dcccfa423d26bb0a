"""What a picture leaves out, whose numbers it shows, and whether different things look different."""

import re
from dataclasses import replace
from itertools import product

import by_hand
import numpy as np
import pandas as pd
import pytest
from checks import FULL_HD, WITH_MANY_TREES, assert_clean_text, captions, moments, words_at
from claims import shows
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor
from sweeps import only, sweep

import splitviz
from splitviz.lesson.builtin import SCENES
from splitviz.lesson.projector import Projector
from splitviz.stage.marks import Label

WITH_DATA = [name for name in SCENES if name != "limits"]


def small(scene, **options):
    return splitviz.clip(scene, **options, **({"trees": 3} if scene in WITH_MANY_TREES else {}))


def labels(projector, now, role=None):
    return [
        mark.text for mark in projector.marks(now) if isinstance(mark, Label) and role in (None, mark.role)
    ]


def notice(clip):
    return " ".join(words_at(clip, clip.film.timeline.spans[-1].name, "notice"))


def clinic():
    """`pulse` tells most, then `age`, which has gaps; `pain` and `sex` tell nothing."""
    random = np.random.RandomState(0)
    frame = pd.DataFrame(
        {
            "patient id": 500 + np.arange(120),
            "pain": random.choice(["dull", "none", "sharp"], 120),
            "sex": random.choice(["f", "m"], 120),
            "income": random.choice(["<=50K", ">50K"], 120),
            "age": random.randint(20, 80, 120).astype(float),
            "pulse": random.randint(50, 110, 120),
        }
    )
    frame["ill"] = np.where(2 * frame.pulse + frame.age + random.normal(0, 8, 120) > 210, "yes", "no")
    frame.loc[:6, "age"] = np.nan
    return frame


@pytest.mark.parametrize("scene", WITH_DATA)
def test_rows_and_columns_that_are_left_out_are_named_in_the_picture(scene):
    clip = small(scene, data=clinic(), captions=False, gaps="keep" if scene == "missing" else "drop")
    said, room = notice(clip), {"1d": 1, "criteria": 1, "missing": 1, "gini": 2, "surface": 2}.get(scene)
    assert (f"Left out: 7 of 120 {'points' if room else 'rows'}, for a gap in age." in said) == (room != 1)
    assert f"Not used: patient id{f'; {5 - room} other features' if room else ''}." in said


@pytest.mark.parametrize("scene", only(["1d", "grow", "boost"], WITH_DATA))
def test_the_notice_of_what_is_left_out_fits_a_narrow_frame(scene):
    assert_clean_text(small(scene, data=clinic()), (1440, 1080), shares=(1,), changes=())


def test_a_whole_table_needs_no_notice_and_a_label_reaches_one():
    assert not notice(splitviz.clip("grow"))
    renamed = splitviz.clip(
        "grow", data=clinic(), label={"age": "Alter", "patient id": "Nummer"}, gaps="drop"
    )
    assert notice(renamed) == "Left out: 7 of 120 rows, for a gap in Alter. Not used: Nummer."


def test_gini_says_that_its_scan_covers_only_the_features_on_show():
    assert captions(splitviz.clip("gini", data=clinic()))["scan"].startswith(
        "On just these two features, a tree"
    )


@pytest.mark.parametrize(
    ("scene", "options", "features"),
    [
        ("gini", {"cut": "pain=dull"}, ["pain", "pulse"]),
        ("gini", {"cut": ["Pain = Sharp", "pain=none"]}, ["pain", "pulse"]),
        ("gini", {"cut": ["sex=f", "age<=50", "age<=60"]}, ["sex", "age"]),
        ("gini", {"cut": "sex=m"}, ["sex", "pulse"]),
        ("gini", {"cut": "income=<=50K"}, ["income", "pulse"]),
        ("gini", {"cut": "pain=dull", "x": ["pain", "age"]}, ["pain", "age"]),
        ("gini", {"cut": "sex=f", "x": "sex"}, ["sex"]),
        ("1d", {"cut": "age<=50"}, ["age"]),
        ("1d", {"cut": "Alter<=50", "label": {"age": "Alter"}}, ["age"]),
        ("gini", {"cut": "island=Dream", "data": "penguins"}, ["flipper_length_mm", "island"]),
        ("1d", {"cut": "bill depth<=17", "data": "penguins"}, ["bill_depth_mm"]),
        ("1d", {"cut": "x0<=1", "data": "linear"}, ["x0"]),
    ],
)
def test_a_cut_decides_which_features_are_shown(scene, options, features):
    facts = splitviz.clip(scene, **{"data": clinic()} | options).explain()
    assert facts["features"] == features
    assert {cut["feature"] for cut in facts["cuts"]} <= set(features)


def test_a_cut_on_text_is_scored_on_that_value():
    frame = clinic()
    clip = splitviz.clip("gini", data=frame, cut="pain=dull")
    expected = by_hand.score(frame.ill.to_numpy(str), (frame.pain == "dull").to_numpy(), "gini")
    assert clip.explain()["cuts"][0]["score"] == pytest.approx(expected)
    assert notice(clip) == "Not used: patient id; 3 other features."


def test_a_guess_that_had_no_rival_is_not_said_to_have_found_the_best_cut():
    said = captions(splitviz.clip("1d", data=clinic(), cut="sex=m"))["compare"]
    assert re.fullmatch("Guess A had no rival: sex = [fm] was the only question tried.", said)


@pytest.mark.parametrize("scene", [name for name in WITH_DATA if name != "id3"])  # it takes only classes
def test_thinning_is_mentioned_only_where_there_are_dots(scene):
    if scene == "adaboost":  # so does this
        assert "1,500 of the 1,600" in notice(small(scene, data="moons", samples=1600))
        return
    clip = small(
        scene,
        data="linear",
        samples=1600,
        x=["x8"] if scene in ("1d", "criteria") else ["x7", "x8", "x9"][scene in ("gini", "surface") :],
    )
    assert "1,500 of the 1,600" in notice(clip)


def test_a_typed_time_of_day_is_shown():
    frame = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=6), "y": [1.5] * 3 + [4.5] * 3})
    clip = splitviz.clip("predict", data=frame, point="day=2024-01-02 06:00")
    assert "It is 2024-01-02 06:00, so yes." in captions(clip)["question-1"]


def test_values_that_differ_by_case_alone_are_told_apart_in_cuts_and_points():
    frame = pd.DataFrame({"gene": ["AA", "Aa", "aa"] * 4, "height": [9.5, 5.5, 1.5] * 4})
    assert splitviz.clip("gini", data=frame, cut="gene=aa").explain()["cuts"][0]["left"]["value"] == 1.5
    assert splitviz.clip("predict", data=frame, point="gene=Aa").explain()["prediction"] == 5.5


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cut": ["pain=dull", "age<=50", "pulse<=70"]}, "ask about 3 features"),
        ({"cut": "pain=shrap"}, "Did you mean 'sharp'"),
        ({"cut": "pain<=2"}, "holds text"),
        ({"cut": "age=50"}, "age<=THRESHOLD"),
        ({"cut": "agee<=50"}, "Did you mean 'age'"),
        ({"cut": "age<=50", "x": "pulse"}, "see --x"),
    ],
)
def test_a_cut_that_cannot_be_shown_names_the_mend(options, message):
    with pytest.raises(splitviz.InputError, match=message):
        splitviz.clip("gini", data=clinic(), **options)


def test_a_cut_on_a_feature_with_no_allowed_threshold_is_still_scored():
    frame = pd.DataFrame({"a": [0, 0, 0, 0, 0, 1.5], "b": np.arange(6) + 0.5, "y": list("pppqqq")})
    clip = splitviz.clip("gini", data=frame, cut="a<=1", min_samples_leaf=2)
    assert clip.explain()["cuts"][0]["score"] == pytest.approx(5 / 6 * 0.48)
    assert_clean_text(clip, shares=(1,), changes=())


@pytest.mark.parametrize(
    ("options", "taken"),
    [({}, "spike"), ({"criterion": "absolute_error"}, "half"), ({"min_samples_leaf": 2}, "half")],
)
def test_the_best_feature_is_the_best_by_the_clips_own_rules(options, taken):
    y = np.r_[np.zeros(10), np.full(10, 3.0)] + 0.5
    y[0] = 25.5
    frame = pd.DataFrame({"spike": (y > 20) + 0.5, "half": np.repeat([0.5, 1.5], 10), "y": y})
    frame.loc[0, "half"] = 1.5
    assert splitviz.clip("1d", data=frame, **options).explain()["features"] == [taken]


def models():
    random = np.random.RandomState(2)
    frame = pd.DataFrame(random.uniform(size=(300, 2)).round(2), columns=["a", "b"])
    frame["number"] = (np.sin(7 * frame.a) + frame.b + random.normal(0, 0.3, 300)).round(2)
    frame["kind"] = np.where(frame.number > 0.6, "high", "low")
    x, classifier, regressor = frame[["a", "b"]], DecisionTreeClassifier, DecisionTreeRegressor
    return {
        "held out": (classifier(max_depth=2).fit(x[:200], frame.kind[:200]), frame[200:230], "kind"),
        "few rows": (regressor(max_depth=2).fit(x, frame.number), frame[:3], "number"),
        "weighted": (classifier(max_depth=2, class_weight={"high": 5}).fit(x, frame.kind), frame, "kind"),
        "clipped shares": (classifier(max_depth=2, monotonic_cst=[1, 0]).fit(x, frame.kind), frame, "kind"),
        "clipped means": (
            regressor(max_depth=3, monotonic_cst=[-1, 0]).fit(x, frame.number),
            frame,
            "number",
        ),
    }


def test_a_row_that_a_model_cannot_route_is_left_out_under_the_models_name_for_its_column():
    frame = pd.DataFrame({"u": np.arange(9.0), "v": np.arange(9.0) % 4})
    model = ExtraTreeRegressor(max_depth=2, splitter="best").fit(frame, frame.u + 0.5)
    clip = splitviz.clip("grow", model=model, x=frame.replace({8.0: np.nan}).to_numpy(), y=np.arange(9) + 0.5)
    assert notice(clip).startswith("Left out: 1 of 9 points, for a gap in u.")


def each_node(node):
    yield node
    for side in ("left", "right") if "left" in node else ():
        yield from each_node(node[side])


@pytest.mark.parametrize("case", models())
def test_a_card_describes_the_rows_supplied_and_marks_the_models_prediction(case):
    model, frame, target = models()[case]
    clip = splitviz.clip("grow", model=model, data=frame, y=target)
    reaches = model.decision_path(frame[["a", "b"]]).toarray().astype(bool).T
    y, theirs = frame[target].to_numpy(str if target == "kind" else float), model.tree_
    criterion, expected = model.criterion, []
    for place, (node, rows) in enumerate(zip(each_node(clip.explain()["tree"]), reaches, strict=True)):
        impurity = by_hand.impurity(y[rows], criterion) if rows.any() else None
        value = y[rows].mean() if target == "number" and rows.any() else None
        if target == "kind":
            value = [(y[rows] == label).sum() for label in model.classes_]
        assert (node["n"], node["impurity"], node["value"]) == (
            rows.sum(),
            pytest.approx(impurity),
            pytest.approx(value),
        )
        own = theirs.value[place, 0]
        assert (node["model"]["n"], node["model"]["impurity"]) == (
            theirs.n_node_samples[place],
            pytest.approx(theirs.impurity[place]),
        )
        assert node["model"]["prediction"] == (model.classes_[own.argmax()] if target == "kind" else own[0])
        expected.append((rows.sum(), impurity))
    words = words_at(clip, "tree")
    cards = re.findall(r"n = (\d+)(?: (?:Gini|MSE) (\S+))?", " ".join(words))
    assert len(cards) == len(expected)
    for count, shown in cards:
        assert any(n == int(count) and (shows(shown, h) if n else not shown) for n, h in expected)
    assert sum(word.startswith("model:") for word in words) == model.get_n_leaves()
    assert "rows supplied" in notice(clip)


@pytest.mark.parametrize(
    ("scene", "case"), sweep(product(["grow", "surface", "predict", "importance"], models()))
)
def test_a_model_that_stands_apart_from_its_rows_lays_out(scene, case):
    model, frame, target = models()[case]
    clip = splitviz.clip(scene, model=model, data=frame, y=target)
    assert_clean_text(clip, shares=(1,), changes=())
    assert ("importances come from" in notice(clip)) == (scene == "importance" and "clipped" not in case)


@pytest.mark.parametrize("case", models())
def test_predict_gives_the_models_answer_as_the_models(case):
    model, frame, target = models()[case]
    for a, b in [(0.1, 0.9), (0.7, 0.1), (0.95, 0.95)]:
        clip = splitviz.clip("predict", model=model, data=frame, y=target, point=f"a={a},b={b}")
        point = pd.DataFrame({"a": [a], "b": [b]})
        said = re.match(
            r"It lands in a leaf where the model predicts (\S+?)(?:, with a chance of (\S+))?\.( |$)",
            captions(clip)["leaf"],
        )
        assert shows(said[1], model.predict(point)[0]) and words_at(clip, "leaf", "model-prediction") == [
            said[1]
        ]
        assert target == "number" or shows(said[2], model.predict_proba(point).max())
        assert clip.explain()["leaf"]["n"] == (model.apply(frame[["a", "b"]]) == model.apply(point)).sum()


@pytest.mark.parametrize("case", ["few rows", "clipped means"])
def test_surface_measures_a_models_plateaus_against_the_points_on_show(case):
    model, frame, target = models()[case]
    clip = splitviz.clip("surface", model=model, data=frame, y=target)
    error = by_hand.error(model.predict(frame[["a", "b"]]), frame.number.to_numpy())
    assert shows(words_at(clip, "result", "MSE")[0], error) and "on these rows" in captions(clip)["result"]


@pytest.mark.parametrize(
    ("scene", "step", "role", "before", "after"),
    [
        ("surface", "depth-1", "leaves", "1", "2"),
        ("surface", "depth-3", "depth", "2", "3"),
        ("boost", "add-1", "trees", "0", "1"),
    ],
)
def test_a_stages_figures_wait_until_its_picture_has_arrived(scene, step, role, before, after):
    film = small(scene).film
    projector, end = Projector(film, FULL_HD), film.timeline.end_of(step)
    for share in (0.2, 0.6, 0.95):
        assert labels(projector, replace(end, elapsed=share * end.elapsed), role) == [before]
    assert labels(projector, end, role) == [after]


@pytest.mark.parametrize(("scene", "size"), sweep(product(WITH_DATA, [(640, 480), FULL_HD])))
def test_a_shortened_name_can_stand_for_only_one_name(scene, size):
    random = np.random.RandomState(0)
    columns = [
        f"How satisfied were you with the course {part} overall"
        for part in ("materials", "lecturer", "lectures")
    ]
    classes = [
        f"{how} with the statement as written"
        for how in ("Strongly agree", "Strongly disagree", "Somewhat agree")
    ]
    if scene == "xgboost":  # it takes two
        del classes[2]
    frame = pd.DataFrame(random.uniform(size=(90, 3)).round(2), columns=columns)
    frame["verdict"] = np.array(classes)[(frame.sum(axis=1) * 2).astype(int) % len(classes)]
    film = small(
        scene,
        data=frame,
        **({"x": columns[1:]} if size == FULL_HD and scene not in ("1d", "criteria") else {}),
    ).film
    projector, checked = Projector(film, size), 0
    shown = {text for now in moments(film.timeline, (1,), ()) for text in labels(projector, now)}
    for form in {re.sub(r"^[A-E]: | ≤ .*", "", text) for text in shown if "…" in text}:
        pattern = ".*".join(map(re.escape, form.split("…")))
        meant = [
            name for name in (*frame.columns[size == FULL_HD :], *classes) if re.fullmatch(pattern, name)
        ]
        assert len(meant) <= 1, form
        checked += len(meant)
    assert checked
