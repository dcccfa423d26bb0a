"""The key that stays up throughout a lesson: the target's name, and what its colours mean."""

from splitviz.panels.plots.legend import ColourBar, Entry, Legend
from splitviz.panels.plots.table_axes import target_axis
from splitviz.stage.geometry import Box
from splitviz.stage.pen import Page
from splitviz.text.messages import message
from splitviz.words.table import Words

Key = Legend | ColourBar


def target_key(page: Page, box: Box, words: Words, is_shaded: bool) -> Key:
    """A number that `is_shaded` is shown by colour somewhere, and not by height alone."""
    dataset, theme = words.dataset, page.theme
    if dataset.classes:
        entries = [Entry(name, theme.group(k), theme.marker(k)) for k, name in enumerate(dataset.classes)]
        return Legend(page, box, entries, message("{target}:", target=words.target_name))
    if is_shaded:
        return ColourBar(page, box, target_axis(theme, words))
    return Legend(page, box, [], message("target: {target}", target=words.target_name))
