"""A file or a frame becomes a `Table` of cells."""
