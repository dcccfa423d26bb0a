"""A PowerPoint deck. `write.py` is the way in; docs/slides.md says what becomes of a template."""
