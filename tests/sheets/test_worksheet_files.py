"""The PDF and Markdown files, read back."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest
from export_support import needs, needs_new_matplotlib
from markdown_it import MarkdownIt
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import IndirectObject, StreamObject
from sheet_support import facts, printed
from toy_sheet import SECRETS, Toy

import splitviz
from splitviz.export.stamp import is_untouched

pytestmark = needs("pdftotext", "pdftoppm")
COURSE = Path(__file__).parents[2] / "docs/examples/course.toml"
MARKUP = ['#read("x") $a$ *b* _c_', "<b>[a](b) | `c` &amp; \\", "1. @d ~~e~~ www.f.org"]


def pages_of(path):
    text = subprocess.run(
        ["pdftotext", "-layout", path, "-"], capture_output=True, check=True
    ).stdout.decode()
    return [re.sub(r"[^\S\n]+", " ", page) for page in text.split("\f")[:-1]]


def all_inside(path):
    """Every object of a PDF, unpacked: its pages, pictures, tags, outline and metadata."""
    reader = PdfReader(path)
    objects = [IndirectObject(number, 0, reader).get_object() for number in range(1, reader.trailer["/Size"])]
    streams = [each.get_data() for each in objects if isinstance(each, StreamObject)]
    return repr(objects) + b"".join(streams).decode("latin-1") + "".join(pages_of(path))


def files_here():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


def test_the_pdf_has_the_table_and_answers_of_the_markdown():
    splitviz.worksheet(Toy, samples=14).save("a.pdf")
    questions, solutions = ("".join(pages_of(name)) for name in ("a.pdf", "a-solutions.pdf"))
    sheet = printed(Toy, samples=14)
    for text in (questions, solutions):
        assert all(f"\n {' '.join(row)}\n" in text for row in sheet.table.rows)
        assert all(exercise.prompt in text for exercise in sheet.exercises)
    assert re.findall("Answer (.+)", solutions) == [exercise.answer for exercise in sheet.exercises]


def test_no_answer_is_anywhere_in_the_question_sheet():
    worksheet = splitviz.worksheet(Toy)
    worksheet.save("a.pdf")
    worksheet.save("a.md")
    answers = [exercise["answer"]["text"] for exercise in facts(Toy)["sheets"][0]["exercises"]]
    assert all(answer in all_inside("a-solutions.pdf") for answer in answers)
    asked = all_inside("a.pdf") + Path("a.md").read_text(encoding="utf-8")
    assert [secret for secret in (*answers, *SECRETS) if secret in asked] == []


def test_other_answers_leave_every_byte_of_the_question_sheet_the_same(monkeypatch):
    def written():
        for name in ("a.pdf", "a.md"):
            splitviz.worksheet(Toy).save(name)
        return files_here()

    first = written()
    assert written() == first
    monkeypatch.setattr("toy_sheet.SECRETS", [secret[::-1] for secret in SECRETS])
    changed = [name for name, content in written().items() if content != first[name]]
    assert sorted(changed) == ["a-solutions-figure-1.svg", "a-solutions.md", "a-solutions.pdf"]
    assert all(map(is_untouched, Path().iterdir()))


def test_a_users_text_stays_text():
    with Path("own.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [MARKUP[:2], *([MARKUP[2] if n % 2 else "plain", n + 0.5] for n in range(4))]
        )
    worksheet = splitviz.worksheet(Toy, data="own.csv", title=MARKUP[1])
    worksheet.save("a b).md")
    worksheet.save("a.pdf")
    assert all(text in pages_of("a.pdf")[0] for text in MARKUP)
    parser = MarkdownIt().enable(["table", "strikethrough"])
    lines = [token.children for token in parser.parse(Path("a b).md").read_text("utf-8")) if token.children]
    texts = [line[0].content for line in lines if [each.type for each in line] == ["text"]]
    assert [texts.count(text) for text in MARKUP] == [1, 2, 2]
    assert [line[0].attrs["src"] for line in lines if line[0].type == "image"] == ["a%20b%29-figure-1.svg"]


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_variant_is_named_on_every_page_and_starts_a_sheet(paper, size):
    class Short(Toy):
        def worksheet(self):
            sheet = super().worksheet()
            return type(sheet)(sheet.briefing, sheet.exercises[:1], [])

    splitviz.worksheet(Short, variants=3, paper=paper).save("a.pdf")
    box = PdfReader("a.pdf").pages[0].mediabox
    assert (round(box.width), round(box.height)) == size
    pages = pages_of("a.pdf")
    assert [re.findall(r"Variant (\d)", page) for page in pages] == [["1"], ["1"], ["2"], ["2"], ["3"]]
    assert [bool(re.search("Name.*1 ?/ ?1", page, re.DOTALL)) for page in pages] == [
        True,
        False,
        True,
        False,
        True,
    ]


@needs_new_matplotlib
def test_chinese_is_set_in_a_font_that_has_it():
    splitviz.worksheet(Toy, title="树桩", language="zh").save("a.pdf")
    assert "树桩" in pages_of("a.pdf")[0]
    assert "NotoSansCJKsc" in all_inside("a.pdf")


def test_a_theme_gives_its_colours_font_and_logo_but_not_its_ground():
    Image.new("RGB", (60, 30), "#00FF00").save("logo.png")
    keys = 'background = "#101030"\ncolours = ["#B00020"]\nfont = "DejaVu Serif"\nlogo = "logo.png"'
    Path("own.toml").write_text(f"version = 1\n{keys}")
    splitviz.worksheet(Toy, theme="own.toml").save("a.pdf")
    assert "DejaVuSerif" in all_inside("a.pdf")
    subprocess.run(["pdftoppm", "-r", "50", "-singlefile", "a.pdf", "page"], check=True)
    page = Image.open("page.ppm")
    counts = {colour: count for count, colour in page.getcolors(1 << 24)}
    assert counts[255, 255, 255] > 0.85 * page.width * page.height
    assert {(0, 255, 0), (0xB0, 0, 0x20)} <= counts.keys()


@pytest.mark.parametrize("name", ["a.md", "a-solutions.md", "a-solutions-figure-1.svg"])
def test_an_edited_file_stops_all_from_being_written(name):
    splitviz.worksheet(Toy).save("a.md")
    Path(name).write_bytes(b" " + Path(name).read_bytes())
    before, other = files_here(), splitviz.worksheet(Toy, seed=1)
    with pytest.raises(splitviz.InputError, match=f"{name} was edited"):
        other.save("a.md")
    assert files_here() == before
    assert [path.name for path in other.save("a.md", force=True) if not is_untouched(path)] == []


def test_each_section_has_its_own_font_and_a_title():
    second = '[[clip]]\nscene = "1d"\ntitle = ""\nfont = "DejaVu Serif"'
    Path("week.toml").write_text(f'version = 1\n[[clip]]\nscene = "gini"\n{second}')
    splitviz.worksheet("week.toml").save("a.pdf")
    reader = PdfReader("a.pdf")
    assert [each.title for each in reader.outline] == ["Which cut is best?", "Where should the tree split?"]
    fonts = [page["/Resources"]["/Font"].values() for page in (reader.pages[0], reader.pages[-1])]
    assert [any("Serif" in font.get_object()["/BaseFont"] for font in each) for each in fonts] == [
        False,
        True,
    ]


def test_a_refusal_says_where_the_option_belongs():
    Path("own.toml").write_text('version = 1\nfont = "Arail"')
    worksheet = splitviz.worksheet(Toy, theme="own.toml")
    with pytest.raises(splitviz.InputError, match=r"own\.toml: font 'Arail' is not installed"):
        worksheet.save("a.md")
    with pytest.raises(splitviz.InputError, match=r"Give paper to worksheet\(\)"):
        worksheet.save("a.md", paper="letter")


def test_figures_of_an_earlier_sheet_are_named_and_kept(run):
    splitviz.worksheet(Toy, variants=2).save("a.md")
    with pytest.warns(UserWarning, match="Stale figures") as heard:
        splitviz.worksheet(Toy).save("a.md")
    stale = ["a-figure-2.svg", "a-solutions-figure-2.svg"]
    assert [str(each.message).split()[-1] for each in heard] == [f"{name}." for name in stale]
    summary = run("worksheet", "gini", "-o", "a.md")[2]
    assert all(name in summary and Path(name).exists() for name in stale)


def test_an_input_is_never_replaced():
    Path("own.csv").write_text("x,y\n1,2.5\n2,4.5\n3,9\n")
    Path("a-solutions.md").hardlink_to("own.csv")
    with pytest.raises(splitviz.InputError, match="would replace an input"):
        splitviz.worksheet(Toy, data="own.csv").save("a.md", force=True)
    assert not Path("a.md").exists()


def test_only_a_pdf_needs_typst(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    status, _, error = run("worksheet", "id3")
    assert (status, files_here()) == (2, {})
    assert "worksheets extra" in error
    assert run("worksheet", "id3", "-o", "a.md")[0] == 0
    assert "neither" in run("worksheet", "id3", "-o", "a.docx")[2]


def test_the_course_has_a_section_for_each_lesson_and_keeps_within_the_margins(run):
    status, out, _ = run("worksheet", COURSE)
    assert (status, out.split()) == (0, [f"output/course-worksheet{end}.pdf" for end in ("", "-solutions")])
    sheets = facts(COURSE)["sheets"]
    assert len(sheets) == 8
    for path in out.split():
        _, titles = PdfReader(path).outline
        assert [each.title for each in titles] == [sheet["title"] for sheet in sheets]
        words = subprocess.run(
            ["pdftotext", "-bbox", path, "-"], capture_output=True, check=True
        ).stdout.decode()
        edges = [float(edge) * 25.4 / 72 for edge in re.findall(r'xM(?:in|ax)="(.+?)"', words)]
        assert 19 < min(edges) < max(edges) < 191
    boxes = sum(each["answer"]["kind"] != "statement" for sheet in sheets for each in sheet["exercises"])
    assert len(re.findall(r"\bAnswer$", "".join(pages_of(out.split()[0])), re.MULTILINE)) == boxes
