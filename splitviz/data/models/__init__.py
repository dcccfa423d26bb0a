"""A tree fitted elsewhere becomes one of ours, beside the rows supplied."""
