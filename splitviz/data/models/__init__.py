"""A model fitted elsewhere becomes trees of our own, beside the rows supplied."""
