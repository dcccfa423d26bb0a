"""What the script and the picture of `surface` must agree on."""

ARRIVED = 0.4  # the share of `data` by which the points are there
RISEN = 0.8  # the share of `depth-0` by which the plateau stands; its figures follow
