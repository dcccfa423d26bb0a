"""Worksheets: a lesson's exercises on paper, and their solutions."""
