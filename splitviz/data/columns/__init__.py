"""A `Table` becomes typed columns, and the chosen ones a `Dataset`."""
