"""A tree, as a diagram or as the regions that it cuts."""
