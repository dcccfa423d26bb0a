"""A file, frame, built-in set or fitted model becomes one validated `Dataset`."""
