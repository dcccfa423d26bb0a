"""A `Table` loses the rows that only sum it up."""
