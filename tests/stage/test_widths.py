import pytest
from export_support import needs_new_matplotlib
from matplotlib.textpath import text_to_path

from splitviz.stage.typeface import Typeface, font_properties
from splitviz.text.language import ENGLISH
from splitviz.text.shorten import Names

LINES = ["A Tree, A Way. To fit", " x  ≤ 0.5 ", " ", "", "office", "Größe ≥ 7"]


@pytest.mark.parametrize("line", [*LINES, pytest.param("גיל הילד הוא כאן", marks=needs_new_matplotlib)])
def test_a_line_measured_word_by_word_is_as_wide_as_it_is_whole(line):
    face = Typeface(None, ENGLISH, [], [line], Names([]))
    whole, bars = (
        text_to_path.get_text_width_height_descent(text, font_properties(face.families, 100, False), False)[0]
        for text in (f"|{line}|", "||")
    )
    assert face.width(line, 100) == pytest.approx(whole - bars, abs=1e-9)
