"""A step-through player in one HTML file. `write.py` is the way in."""
