"""What every room needs: errors, stated limits, safe text and paths."""
