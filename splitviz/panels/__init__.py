"""Reusable views. Each is laid out once, then drawn with a `Pen` in any state."""
