"""Frames become videos, stills, decks and pages. Nothing here knows a particular scene."""
