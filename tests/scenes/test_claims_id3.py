"""What `id3` says, against brute force."""

import re
from collections import Counter
from math import log2

import id3_by_hand as by_hand
import pytest
from claims import Claims, items, number, says, shows
from id3_by_hand import CLOSE, highest, holds, mix

import splitviz

XOR = [{"a": a, "b": b, "y": "p" if a == b else "q"} for a in "uv" for b in "uv"]


class Case:
    """`node` follows the lesson from the root into each branch, and `ask` is the feature last named."""

    def __init__(self, rows, **options):
        self.rows, self.options, self.step = rows, options, ""
        self.score = "ratio" if options.get("score") == "gain-ratio" else "gain"
        self.limit = options.get("max_depth", 2 if len(rows) > 30 else 99)
        self.node = self.root = by_hand.Node(rows, self.score, self.limit)
        self.ask, self.visited = None, [self.root]
        self.facts = splitviz.clip("id3", **by_hand.table_of(rows), **options).explain()

    def names(self, feature):
        self.ask = self.node.asks[feature]
        return self.ask

    def wins(self, feature):
        assert self.names(feature) is self.node.leaders[0]

    @property
    def mixed_leaves(self):
        return [leaf for leaf in self.root.leaves if leaf.is_mixed]

    @property
    def id_ratio(self):
        return mix(self.rows) / log2(len(self.rows))

    def rival(self, score):
        return highest(self.root.asks.values(), score)[0]


def cases():
    yield Case(XOR)
    for seed in range(160):
        depth = {"max_depth": 1 + seed % 3} if seed % 5 == 0 else {}
        yield Case(by_hand.seeded(seed), score="gain-ratio" if seed % 3 == 0 else "gain", **depth)


id3 = Claims()
id3.general(
    "Which one question would tell us most about y?",
    "Entropy H measures how mixed y is.",
    "Work out each group’s entropy in the same way.",
    "Weight each group by its share of the rows.",
    "Divide the gain by the entropy of the groups’ sizes.",
    "Each path from the root to a leaf reads as a rule.",
    "Each row alone is pure, but says nothing about a new one.",
    "Gain ratio penalises many small groups.",
)


@id3("Here are {}.")
def _(case, rows):
    assert number(rows) == len(case.rows)


@id3("For all {} it is {} bits.")
def _(case, rows, entropy):
    assert number(rows) == len(case.rows) and shows(entropy, mix(case.rows))


@id3("Try {}: make a group for each of its values, and one for its gaps.")
def _(case, feature):
    assert case.names(feature).is_text and any(row[feature] is None for row in case.rows)


@id3("Try {}: make a group for each of its values.")
def _(case, feature):
    assert case.names(feature).is_text and all(row[feature] is not None for row in case.rows)


@id3("Try {} on them.", "Try {}.", "The same for {}.")
def _(case, feature):
    case.names(feature)


@id3("It is cut in two where that gains most: {}.")
def _(case, condition):
    chosen = [row for row in case.rows if holds(condition, row)]
    assert not case.ask.is_text and set(map(id, chosen)) == set(map(id, case.ask.groups[0]))


@id3("A number is cut in two where that gains most.")
def _(case):
    assert not case.ask.is_text and len(case.ask.groups) == 2


@id3("A pure group, all of one class, has H = 0.")
def _(case):
    assert case.ask.pure_groups


@id3("The drop in entropy is the information gain: {} bits.", "It gains {} bits.")
def _(case, gain):
    assert shows(gain, case.ask.gain)


@id3("That is the gain ratio: {}.", "Its gain ratio is {}.")
def _(case, ratio):
    assert case.score == "ratio" and shows(ratio, case.ask.ratio)


@id3("Only {} can part these rows.")
def _(case, feature):
    assert list(case.node.asks) == [case.names(feature).name]


@id3("No feature gains anything, so take the first: {}.")
def _(case, feature):
    assert all(ask.gain < CLOSE for ask in case.node.asks.values())
    assert case.names(feature).name == next(iter(case.node.asks))


@id3("The lead is shared by {} features, so take the first: {}.")
def _(case, count, feature):
    case.wins(feature)
    assert number(count) == len(case.node.leaders)


@id3("The highest gain is {} bits, for {}.")
def _(case, gain, feature):
    assert highest(case.node.asks.values(), "gain") == [case.names(feature)] and shows(gain, case.ask.gain)


@id3("The highest gain ratio is {}, for {}.")
def _(case, ratio, feature):
    assert highest(case.node.asks.values(), "ratio") == [case.names(feature)] and shows(ratio, case.ask.ratio)


@id3("So {} is the root of the tree, with a branch for each {}.")
def _(case, feature, what):
    case.wins(feature)
    assert what == ("value" if case.ask.is_text else "side of the cut")


@id3("So this branch asks about {}.")
def _(case, feature):
    case.wins(feature)


@id3("It makes {} pure group, which is a leaf.", "It makes {} pure groups, which are leaves.")
def _(case, count):
    assert number(count) == case.ask.pure_groups


@id3("Now take only the {} where {}.")
def _(case, rows, condition):
    chosen = {id(row) for row in case.rows if holds(condition, row)}
    (case.node,) = (child for child in case.root.children if set(map(id, child.rows)) == chosen)
    assert number(rows) == len(chosen) and case.node not in case.visited
    case.visited.append(case.node)


@id3("The same goes for {} more node.", "The same goes for {} more nodes.")
def _(case, count):
    assert number(count) == sum(bool(node.children) for node in case.root.nodes) - len(case.visited)


@id3("Every leaf is pure, so the tree is finished: {}, at depth {}.")
def _(case, leaves, depth):
    assert not case.mixed_leaves
    assert (number(leaves), number(depth)) == (len(case.root.leaves), case.root.depth)


@id3(
    "The depth limit of {} stops {} leaf that is still mixed.",
    "The depth limit of {} stops {} leaves that are still mixed.",
)
def _(case, limit, count):
    assert (number(limit), number(count)) == (case.limit, sum(bool(leaf.asks) for leaf in case.mixed_leaves))


@id3("No feature can part {} mixed leaf.", "No feature can part {} mixed leaves.")
def _(case, count):
    assert number(count) == sum(not leaf.asks for leaf in case.mixed_leaves)


def is_tied(leaf):
    (_, most), (_, next_most) = Counter(row["y"] for row in leaf.rows).most_common(2)
    return most == next_most


@id3("A mixed leaf predicts its commonest class.")
def _(case):
    assert case.mixed_leaves and not any(map(is_tied, case.mixed_leaves))


@id3("A mixed leaf predicts its commonest class, or the first of those that tie.")
def _(case):
    assert any(map(is_tied, case.mixed_leaves))


@id3("A trap: the row number gains all {} bits, more than any feature.")
def _(case, gain):
    assert shows(gain, mix(case.rows)) and case.rival("gain").gain < mix(case.rows) - CLOSE


@id3("A trap: the row number gains all {} bits, as much as the best feature.")
def _(case, gain):
    assert shows(gain, mix(case.rows)) and case.rival("gain").gain == pytest.approx(mix(case.rows))


@id3("Here it narrows the lead, but does not end it: {} against {} for {}.")
def _(case, id_ratio, ratio, feature):
    rival = case.rival("ratio")
    assert feature == rival.name and shows(id_ratio, case.id_ratio) and shows(ratio, rival.ratio)
    assert 0 < case.id_ratio - rival.ratio < mix(case.rows) - case.rival("gain").gain
    assert number(id_ratio) > number(ratio)


@id3("Here it leaves a tie with {}, at {}.")
def _(case, feature, ratio):
    rival = case.rival("ratio")
    assert feature == rival.name and shows(ratio, rival.ratio) and rival.ratio == pytest.approx(case.id_ratio)


@id3("Here it puts {} ahead: {} against {}.")
def _(case, feature, ratio, id_ratio):
    rival = case.rival("ratio")
    assert feature == rival.name and shows(ratio, rival.ratio) and shows(id_ratio, case.id_ratio)
    assert number(ratio) > number(id_ratio)


# The narration. A step's caption is checked first, so `case.node` and `case.ask` are already the step's own.
id3.general(
    "Which question should a decision tree ask first?",
    "The features in this table should help us predict y, whose values we call classes.",
    "Entropy, measured in bits, says how mixed a group is: zero for "
    "a single class, one for an even mix of two.",
    "For each class, multiply its share by the base-two logarithm of that share, and drop the minus sign.",
    "A good question makes groups that are less mixed.",
    "For a mixed group, use the shares within that group.",
    "Big groups matter more, so multiply each entropy by its group’s share of the rows.",
    "Gain alone tends to favour features with many small groups.",
    "As a penalty, find the entropy of the groups’ shares of the rows, called the split information.",
    "Which feature would you choose?",
    "Calculators use another base, so divide each share’s ordinary logarithm by the logarithm of two.",
    "We want the longest bar.",
    "This first question is the root, and each answer gets a branch.",
    "A pure branch ends in a leaf, which predicts its class.",
    "What should we do with a mixed branch?",
    "Each branch chooses its own question.",
    "Repeating the method inside each branch is called recursion.",
    "It stops when a group is pure, or no feature can divide it.",
    "A leaf that stays mixed predicts its largest class.",
    "For a new row, follow its answers from the root down to a leaf.",
    "Now, would the row number make a good feature?",
    "It looks perfect, because a group of one is always pure.",
    "But a new row brings a new number, so those groups cannot predict it.",
    "Dividing the gain by that gives the gain ratio, which some trees use instead.",
)


def meeting(rows, *conditions):
    """The rows of which every spoken condition is true."""
    for condition in conditions:
        signed = condition.replace(" is at most ", " ≤ ").replace(" is above ", " > ")
        rows = [row for row in rows if holds(re.sub(" is (?!known|missing)", " = ", signed), row)]
    return rows


def is_among(rows, groups):
    return any(set(map(id, rows)) == set(map(id, group)) for group in groups)


def class_counts(rows):
    return sorted(Counter(row["y"] for row in rows).values())


@id3("The largest class has a share of {} over {}, which gives {}.")
def _(case, count, rows, term):
    assert (number(count), number(rows)) == (max(class_counts(case.rows)), len(case.rows))
    share = number(count) / number(rows)
    assert says(term, -share * log2(share))


@id3("Add up over the classes, and the entropy is {}.")
def _(case, entropy):
    assert says(entropy, mix(case.rows))


@id3(
    "We test every feature, starting with {}.",
    "Now for {}: group, find the entropies, weight them, and subtract.",
    "Next comes {}.",
    "Then we try {}.",
)
def _(case, feature):
    assert feature == case.ask.name


@id3("For a number, we try every cut into two groups, and keep the best.")
def _(case):
    assert not case.ask.is_text


@id3("Can you spot a group with zero entropy?")
def _(case):
    assert case.ask.pure_groups


@id3("A group with just one class is called pure, but here every group is mixed.")
def _(case):
    assert not case.ask.pure_groups


@id3("Where {} there is just one class, so that group is pure.")
def _(case, condition):
    assert is_among(group := meeting(case.rows, condition), case.ask.groups) and not mix(group)


@id3("Where {}, counts of {} out of {} give an entropy of {}.")
def _(case, condition, counts, rows, entropy):
    assert is_among(group := meeting(case.rows, condition), case.ask.groups) and number(rows) == len(group)
    assert sorted(map(number, items(counts))) == class_counts(group) and says(entropy, mix(group))


@id3("For example, one group adds {} over {}, times {}.")
def _(case, count, rows, entropy):
    assert number(rows) == len(case.rows)
    assert any(len(group) == number(count) and says(entropy, mix(group)) for group in case.ask.groups)


@id3("Add them all, and the entropy left is {}.")
def _(case, entropy):
    assert says(entropy, mix(case.rows) - case.ask.gain)


@id3("We started at {}, so the drop, or information gain, is {}.")
def _(case, entropy, gain):
    assert says(entropy, mix(case.rows)) and says(gain, case.ask.gain)


@id3("We divide the gain by {}, for a gain ratio of {}.")
def _(case, split, ratio):
    assert says(split, by_hand.entropy(map(len, case.ask.groups))) and says(ratio, case.ask.ratio)


@id3("That gains {}.", "Its gain is {}.")
def _(case, gain):
    assert says(gain, case.ask.gain)


@id3("Its gain, divided by its split information, is {}.")
def _(case, ratio):
    assert says(ratio, case.ask.ratio)


@id3("Splitting by {} has a gain of {}.")
def _(case, feature, gain):
    assert feature == case.ask.name and says(gain, case.ask.gain)


@id3("Splitting by {} has a gain ratio of {}.")
def _(case, feature, ratio):
    assert feature == case.ask.name and says(ratio, case.ask.ratio)


@id3("With {} every group is pure, so it gains the whole {}.")
def _(case, feature, gain):
    assert not any(map(mix, case.node.asks[feature].groups)) and says(gain, mix(case.node.rows))


@id3("The winner is {}.")
def _(case, feature):
    assert [ask.name for ask in case.node.leaders] == [feature]


@id3("A tie goes to the earlier column, which is {}.")
def _(case, feature):
    case.wins(feature)
    assert len(case.node.leaders) > 1


@id3("So {} joins the tree, in this branch only.", "In this one, no feature beats {}.")
def _(case, feature):
    case.wins(feature)


@id3("We start again, with just the {} where {}.", "Do the same for the {} where {}.")
def _(case, rows, condition):
    assert is_among(meeting(case.rows, condition), [case.node.rows]) and number(rows) == len(case.node.rows)


@id3("They all agree on {}, so we try the other features.")
def _(case, feature):
    assert len({row[feature] for row in case.node.rows}) == 1


@id3("Each group’s share is now out of {}, and the starting entropy is {}.")
def _(case, rows, entropy):
    assert number(rows) == len(case.node.rows) and says(entropy, mix(case.node.rows))


@id3("Every answer ends in a leaf.")
def _(case):
    assert not any(child.children for child in case.node.children)


@id3("At least one of its groups is still mixed.")
def _(case):
    assert any(child.is_mixed for child in case.node.children)


@id3("Here we also stop at a depth limit, which caps the questions on any path.")
def _(case):
    assert any(leaf.asks for leaf in case.mixed_leaves)


@id3("If {}, we predict {}.")
def _(case, conditions, label):
    rows = meeting(case.rows, *conditions.split(", and "))
    assert is_among(rows, [leaf.rows for leaf in case.root.leaves])
    assert sum(row["y"] == label for row in rows) == max(class_counts(rows))


@id3("Even so, the row number wins here, so leave out columns that only label rows.")
def _(case):
    assert case.id_ratio > case.rival("ratio").ratio + CLOSE


@id3("By this score, the row number does no better than {}.")
def _(case, feature):
    assert case.id_ratio <= case.root.asks[feature].ratio + CLOSE


@id3("Remember: split on the highest {}, then repeat in each mixed branch.")
def _(case, score):
    assert score == {"gain": "information gain", "ratio": "gain ratio"}[case.score]


@pytest.fixture(scope="module")
def seeded_cases():
    return list(cases())


def test_every_claim_of_id3(seeded_cases):
    id3.hold(seeded_cases)


def assert_same_tree(facts, node):
    assert (facts["n"], facts["impurity"]) == (len(node.rows), pytest.approx(mix(node.rows)))
    assert facts.get("feature") == (node.leaders[0].name if node.children else None)
    if "children" in facts:
        by_value = {child.rows[0][facts["feature"]] or "": child for child in node.children}
        assert set(facts["children"]) == set(by_value)
        for value, child in by_value.items():
            assert_same_tree(facts["children"][value], child)
    elif node.children:
        assert_same_tree(facts["left"], node.children[0])
        assert_same_tree(facts["right"], node.children[1])


def test_the_json_has_the_brute_forces_tree_and_scores(seeded_cases):
    for case in seeded_cases:
        assert_same_tree(case.facts["tree"], case.root)
        for key, score in (("gains", "gain"), ("gain_ratios", "ratio")):
            expected = {name: getattr(case.root.asks.get(name), score, 0) for name in case.facts["features"]}
            assert case.facts[key] == pytest.approx(expected)
