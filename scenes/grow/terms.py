"""What the script and the picture of `grow` must agree on: shares of a step's motion."""

SINGLED_OUT = 0.2  # of the second node's search: the view has come to it, and the sweep starts
CHOSEN = 0.2  # of a step that only splits: the winner is lit, and the split starts
SEARCHED = 0.45  # of a step that searches and then splits
REPLAYED_FROM = 0.36  # of a fitted model's step: the view has come to the node, and the split starts
