"""The lessons. Each is a storyboard that puts panels together."""
