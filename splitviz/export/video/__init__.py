"""Frames and speech become H.264 and AAC, for the mp4, the deck and the page alike."""
