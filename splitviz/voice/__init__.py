"""Narration as sound: a synthetic voice, or the lecturer's recordings."""
