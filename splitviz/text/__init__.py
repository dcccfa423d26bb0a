"""Messages, numbers and names, in a viewer's language."""
