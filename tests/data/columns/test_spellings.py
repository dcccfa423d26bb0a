"""Labels that are nearly alike."""

import pandas as pd
import pytest
from data_support import labels, lines, loaded, names, refusal, saved
from sklearn.tree import DecisionTreeClassifier

KINDS = ["Oak", "ash", "Oak", "oak.", "Oak", "", "ash", "ASH", "ash", "Oak"]
COLUMNS = {"height": [index + 0.5 for index in range(len(KINDS))], "kind": KINDS}
MERGED = ["Oak", "ash", "Oak", "Oak", "Oak", "ash", "ash", "ash", "Oak"]
AS_WRITTEN = [kind for kind in KINDS if kind]


def as_file(folder, columns):
    return saved(folder, lines([list(columns), *zip(*columns.values(), strict=True)]))


def test_a_slip_names_its_row_and_either_choice_loads(tmp_path):
    path = as_file(tmp_path, COLUMNS)
    assert refusal(path) == (
        "Row 9, column 'kind': 'ASH' is nearly 'ash'. "
        "Read them as one with --spellings merge, or as two with --spellings keep."
    )
    assert labels(loaded(path, spellings="keep")) == AS_WRITTEN
    merged = loaded(path, spellings="merge")
    assert (labels(merged), merged.notes[-1]) == (MERGED, "read 'ASH' as 'ash', 'oak.' as 'Oak' in kind")
    assert loaded(path, y="height", spellings="merge").features[0].categories == ("Oak", "ash")


@pytest.mark.parametrize("spellings", [None, "merge"])
@pytest.mark.parametrize("kinds", [("AaBb", "AABB", "aabb"), ("Tt", "TT", "tt"), ("R/r", "R/R", "r/r")])
def test_genotypes_differ_by_case(kinds, spellings, tmp_path):
    genotypes = [kinds[0]] * 9 + [kinds[1]] * 6 + [kinds[2]]
    path = as_file(tmp_path, {"height": range(20, 36), "genotype": genotypes})
    assert labels(loaded(path, spellings=spellings)) == genotypes


def test_two_common_spellings_are_kept_apart_with_a_note(tmp_path):
    path = as_file(tmp_path, {"height": range(5), "kind": ["Oak", "oak", "Oak", "oak", "Oak"]})
    assert loaded(path).notes[-1] == "kept 'oak' apart from 'Oak' in kind (or --spellings merge)"
    assert loaded(path, spellings="merge").classes == ("Oak",)


def test_a_slip_in_a_column_that_is_left_out_does_not_matter(tmp_path):
    ids = ["P001", "P001", "p001", "P002", "P002"]
    path = as_file(tmp_path, {"patient_id": ids, "dose": [1, 5, 2, 4, 3], "pulse": [61, 75, 64, 70, 66]})
    assert names(loaded(path)) == ["dose"]


@pytest.mark.parametrize("dtype", [object, "category"])
def test_a_frame_is_never_refused_and_merges_only_if_asked(dtype):
    frame = pd.DataFrame(COLUMNS).astype({"kind": dtype})
    assert labels(loaded(frame)) == AS_WRITTEN
    assert labels(loaded(frame, spellings="merge")) == MERGED


def test_parquet_is_a_file(tmp_path):
    pd.DataFrame(COLUMNS).to_parquet(tmp_path / "trees.parquet")
    assert "--spellings merge" in refusal(tmp_path / "trees.parquet")


def test_a_model_reads_true_however_it_is_spelt():
    model = DecisionTreeClassifier().fit(pd.DataFrame({"wet": [True, False]}), ["Oak", "oak"])
    data = loaded({"wet": ["TRUE", "true", "FALSE"], "kind": ["Oak", "Oak", "oak"]}, model=model)
    assert (data.x[:, 0].tolist(), labels(data)) == ([1, 1, 0], ["Oak", "Oak", "oak"])


@pytest.mark.parametrize("slip", ["oak\0", "o\tak"])
def test_a_label_that_would_look_like_another_is_a_slip(slip, tmp_path):
    usual = slip.replace("\t", " ").rstrip("\0")
    path = as_file(tmp_path, {"height": range(6), "kind": [usual] * 5 + [slip]})
    assert f"is nearly {usual!r}" in refusal(path)
