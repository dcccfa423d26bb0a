"""The narration that `importance` has both for one tree and for many."""

from claims import Claims, says


def shared_claims():
    """A case needs `split_in_hand`, `totals`, `importances`, `uses_of` and `spoken_measure`."""
    claims = Claims()
    claims.general(
        "Which features does this model find most useful?",
        "A split earns credit by removing impurity, and that credit goes to its feature’s bar.",
        "Why do you think we multiply by the size of each group?",
        "We do it so that tidying up a large group earns more than tidying up a handful of rows.",
        "Now the rest of the tree grows, and every split sends its credit to a bar.",
        "A feature can be asked about many times, and its bar keeps all that it earns.",
        "Splits further down have fewer rows, so they usually earn less.",
        "Raw totals are hard to judge, so we divide each bar by the sum of all the bars.",
        "The results are the importances, and we sort them with the largest on top.",
        "Must the most important feature also be the one that is used most often?",
        "It need not be, because one good split can outweigh many weak ones.",
        "The new bars count how many splits use each feature.",
        "Also, importance tells us what this model used, and does not prove cause and effect.",
        "Remember: splits earn credit by improving the fit, "
        "and a feature’s importance is its share of that credit.",
    )

    @claims("A tree predicts {} by splitting rows into groups, and each split asks about one feature.")
    def _(case, target):
        assert target == case.target

    @claims("Impurity is how much {} varies within a group, and we measure it by {}.")
    def _(case, target, measure):
        assert (target, measure) == (case.target, case.spoken_measure)

    @claims(
        "Now split on {}, do the same for each new group, called a child, and add the two.",
        "All of that credit goes to {}, the feature that the split asked about.",
        "The next split asks about {}, and works only on the outlined group.",
    )
    def _(case, name):
        assert name == case.split_in_hand[0]

    @claims(
        "Subtract the second total from the first to get the impurity removed: {}.",
        "Again, the total before minus the total after is its credit: {}.",
    )
    def _(case, amount):
        assert says(amount, case.split_in_hand[1])

    @claims("Here {} earned {} out of {}, so its importance is {}.")
    def _(case, name, own, total, share):
        assert says(own, case.totals[name]) and says(total, sum(case.totals.values()))
        assert says(share, case.importances[name]) and says(share, max(case.importances.values()))

    @claims("Compare the two outlined features: {} is used at least as often as {}, yet earns less.")
    def _(case, less, more):
        assert case.uses_of(less) >= case.uses_of(more) and case.importances[less] < case.importances[more]

    return claims
