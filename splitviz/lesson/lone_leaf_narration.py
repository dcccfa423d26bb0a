"""What is said when there is nothing to split. The reason names options, so it is left to the caption."""

from splitviz.text.messages import message


def no_split() -> list[str]:
    return [
        message("Why does this tree ask no questions at all?"),
        message("A tree grows by splitting its data, but this data and these settings leave it no split."),
        message("So everything stays in one group, called a leaf, and its prediction is {prediction}."),
        message("Remember: a tree with no split makes the same prediction every time."),
    ]
