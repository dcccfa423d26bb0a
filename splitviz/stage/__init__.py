"""From marks to pixels: the pen, type, colours, and the matplotlib artists behind them."""
