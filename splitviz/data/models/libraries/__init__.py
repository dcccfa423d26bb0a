"""Each library's model as one `Foreign` record. It is read by its attributes, and never imported."""
