"""Where a line may break."""

import pytest

from splitviz.text.breaks import pieces


@pytest.mark.parametrize(
    "cut",
    [
        "Try |x |≤ |0.37, |then |stop.",
        "two  |spaces ",
        "Out-of-Bag-Fehler: |12,5\u00a0% |von |1.200",
        "决|策|树",
        "左|边，|右|边。|好！",
        "即|（加|权）|的|“基|尼”。",
        "用|XGBoost|算|出|−0.37和|12.5%|的|值",
        "共 |1,200 |个|点 。",
        "等……|再|看",
        "か\u3099|き",
    ],
)
def test_a_text_is_cut_only_where_its_script_allows(cut):
    assert pieces(cut.replace("|", "")) == cut.split("|")


def test_no_text_has_no_pieces():
    assert pieces("") == []
