"""Several clips as one video or deck, from a TOML file. docs/lectures.md describes the format."""
