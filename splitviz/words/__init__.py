"""One table's names, numbers and rules, as every caption and panel writes them."""
