"""The few distances, line widths and corners that pictures are drawn with, in units of the page."""


class Space:
    """Between things, and inside their edges."""

    XS = 4
    S = 8
    M = 12
    L = 16
    XL = 20
    XXL = 24
    GUTTER = 44  # between the columns of a page


class Stroke:
    HAIR = 1
    FINE = 1.5
    THIN = 2  # axes, guides and cursors
    LIGHT = 2.5  # pointers and rings
    PLAIN = 3
    EDGE = 3.5  # around what is under discussion
    STRONG = 4  # a threshold, or a measured curve
    BOLD = 5
    HEAVY = 6  # what a model predicts
    BROAD = 7


class Radius:
    BAR = 4
    BLOCK = 6
    PILL = 10
    NODE = 12
    CARD = 16


KEY_DOT, HEADING_DOT = 20, 24  # a class's marker beside small text, and beside a heading
