"""Tables that tree pictures tend to get wrong. Each gives the options for a clip."""

from functools import cache

import numpy as np
import pandas as pd

LONG = "average number of hours spent in the library per week (2024)"


def _base(n=120, seed=0):
    random = np.random.RandomState(seed)
    a, b = random.uniform(0, 10, (2, n))
    return a, b, np.sin(a / 2) * 3 + (b > 6) * 2 + random.normal(0, 0.4, n)


def _bands(y, names):
    return np.array(names)[np.argsort(np.argsort(y)) * len(names) // len(y)]


def _table(a, b, y, names=("a", "b", "y")):
    return {"data": pd.DataFrame(dict(zip(names, (a, b, y), strict=True)))}


def long_names():
    a, b, y = _base()
    labels = [f"{LONG} group {k}" for k in range(3)]
    return _table(a, b, _bands(y, labels), (LONG, LONG.replace("2024", "2025"), f"grade by {LONG}"))


def long_numeric_target():
    return _table(*_base(), (LONG, LONG.replace("2024", "2025"), f"mark for {LONG}"))


def markup():
    a, b, y = _base()
    return _table(
        a, b, _bands(y, ["_hidden", "[red]", "a<b & {c}"]), ("cost ($) vs $", "$x_1$", "two\nlines")
    )


def fifteen_classes():
    a, b, y = _base(300)
    return _table(a, b, _bands(y, [f"species {k + 1}" for k in range(15)]))


def twenty_classes():
    a, b, y = _base(300)
    return _table(a, b, _bands(y, [f"a rather long label {k + 1}" for k in range(20)]))


def lone_class():
    a, b, y = _base()
    labels = _bands(y, ["low", "high"]).astype(object)
    labels[7] = "rare"
    return _table(a, b, labels)


def tiny():
    return _table(*(values * 1e-9 for values in _base()))


def huge():
    return _table(*(values * 1e12 for values in _base()))


def offset():
    return _table(*(values + 1e9 for values in _base()))


def outlier():
    a, b, y = _base()
    a[3], y[5] = 5e4, -3e5
    return _table(a, b, y)


def dates_and_text():
    a, b, y = _base()
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta((a * 40).round(), "D")
    return _table(days, _bands(b, ["north", "south"]), y, ("day", "site", "sales"))


def text_and_gaps():
    a, b, y = _base()
    kinds = _bands(a, [f"{name} chest pain" for name in ("typical", "no", "atypical", "sharp", "odd")])
    kinds, b[::7] = kinds.astype(object), np.nan
    kinds[1::9] = None
    return _table(kinds, b, _bands(y, ["low", "high"]), ("pain", "pulse", "risk"))


def many_values():
    a, b, y = _base(400)
    towns, codes = _bands(a, [f"town number {k}" for k in range(45)]), _bands(b, list("qwertyuiopasdfgh"))
    return _table(towns, codes, y, ("town", "code", "price"))


def many_features():
    random = np.random.RandomState(1)
    frame = pd.DataFrame(random.normal(size=(200, 30)), columns=[f"measurement {k}" for k in range(30)])
    return {
        "data": frame.assign(kind=_bands(frame.iloc[:, [3, 17, 22]].sum(axis=1).to_numpy(), ["p", "q", "r"]))
    }


def mixed():
    """As real tables are: texts, counts, measures, gaps, and a target coded 0 and 1."""
    random, n = np.random.RandomState(2), 300
    frame = pd.DataFrame(
        {
            "deck": random.randint(1, 4, n),
            "sex": random.choice(["female", "male"], n),
            "age": np.where(random.rand(n) < 0.2, np.nan, random.randint(1, 70, n)),
            "fare": random.lognormal(3, 1, n).round(2),
            "port": random.choice(
                ["Cherbourg", "Queenstown", "Southampton", None], n, p=[0.3, 0.2, 0.48, 0.02]
            ),
        }
    )
    odds = 2.5 * (frame.sex == "female") - frame.deck + 2 * (frame.age < 10) + (frame.port == "Cherbourg")
    return {"data": frame.assign(Survived=(odds + random.logistic(size=n) / 2 > 0).astype(int))}


def mixed_numeric_target():
    frame = mixed()["data"]
    return {"data": frame.assign(fare=frame.fare * (4 - frame.deck) ** 2), "y": "fare"}


def rare_classes():
    random = np.random.RandomState(3)
    frame = pd.DataFrame(random.rand(2000, 3).round(2), columns=["amount", "hour", "distance"])
    chance = 0.002 + 0.02 * (frame.amount > 0.8)
    return {"data": frame.assign(kind=np.where(random.rand(2000) < chance, "fraud", "honest"))}


def long_names_among_many():
    frame = mixed()["data"].rename(columns=lambda name: f"{name}: {LONG}")
    for name in frame.columns[[1, 4]]:
        frame[name] = frame[name].map(lambda value: f"{value}, as stated on the ticket", na_action="ignore")
    return {"data": frame}


def one_feature_classes():
    a, _, y = _base()
    return {"data": pd.DataFrame({"a": a, "kind": _bands(y, ["low", "high"])})}


def five_rows():
    return _table(*_base(5))


def many_rows():
    return _table(*_base(5000))


TABLES = {
    table.__name__: table
    for table in (
        long_names,
        long_numeric_target,
        markup,
        fifteen_classes,
        twenty_classes,
        lone_class,
        tiny,
        huge,
        offset,
        outlier,
        dates_and_text,
        text_and_gaps,
        many_values,
        many_features,
        mixed,
        mixed_numeric_target,
        rare_classes,
        long_names_among_many,
        one_feature_classes,
        five_rows,
        many_rows,
    )
}


ONLY_CLASSES = ("id3", "adaboost")


def target_refusal(scene, target):
    """What a scene says if it cannot take this column as its target."""
    has_numbers = target.dtype == float
    if scene in ONLY_CLASSES and has_numbers:
        return "predicts classes"
    if scene == "xgboost" and not has_numbers and target.nunique() > 2:
        return "a number or two classes"
    return None


@cache
def target_of(table):
    options = TABLES[table]()
    return options["data"][options.get("y", options["data"].columns[-1])]


def takes(scene, table):
    return not target_refusal(scene, target_of(table))
