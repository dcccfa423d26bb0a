"""Words and numbers on a ground of their own."""
