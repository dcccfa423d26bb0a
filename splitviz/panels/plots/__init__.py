"""Rows and curves on axes."""
