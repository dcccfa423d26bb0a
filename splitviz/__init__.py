"""Animations of how a decision tree learns."""
