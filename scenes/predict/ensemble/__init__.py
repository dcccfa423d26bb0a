"""`predict` for a forest or a booster, in the same parts as a lesson of its own."""
