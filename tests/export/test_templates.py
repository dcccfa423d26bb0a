"""Decks on a lecturer's template."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pptx
import pytest
from checks import decode
from export_support import AWKWARD, Swatches, needs, picture
from PIL import Image, ImageDraw
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from templates import (
    BLANK,
    CONTENT,
    COVER,
    OLD,
    PLACES,
    SECTION,
    TITLE_ONLY,
    TWO,
    WIDE,
    Design,
    contents,
    gradient,
    picture_fill,
    rewrite,
    solid,
    xml,
)

import splitviz
from splitviz.export.deck.template import Template
from splitviz.export.programme import Programme
from splitviz.stage.colour import channels, contrast
from splitviz.stage.geometry import Box

SMALL = ("--size", "320x180", "--fps", "1", "--speed", "9")
LECTURE = """version = 1
title = "Week 5"
[[clip]]
scene = "1d"
only = ["best"]
title = "First"
"""
OWN_SLIDES = """version = 1
[[clip]]
scene = "slide"
title = "Aims"
points = ["Split", "Prune"]
[[clip]]
scene = "slide"
title = "Break"
"""


def deck_on(design, **options):
    clip = splitviz.clip(Swatches, size="320x180", fps=2, only="green")
    path = design if isinstance(design, Path) else design.save()
    return pptx.Presentation(clip.save("a.pptx", template=path, **options))


def words(slide):
    """What shows in each placeholder."""
    shown = [each for each in slide.placeholders if not each.element.xpath(".//p:cNvPr[@hidden]")]
    return {each.element.xpath(".//p:ph")[0].get("type", "obj"): each.text for each in shown}


def shares(box, size=WIDE):
    return Box(*(at / size[side % 2] for side, at in enumerate(box)))


def place_of(shape, size=WIDE):
    return shares((shape.left, shape.top, shape.left + shape.width, shape.top + shape.height), size)


def room_of(design, layout=None):
    return Template(design.save(), layout).room


def last_picture(slide):
    return picture(BytesIO(slide.shapes[-1].image.blob))


@pytest.mark.filterwarnings("ignore:The deck has the template's shape")
@pytest.mark.parametrize(
    ("size", "name"), [(WIDE, "t.potx"), (OLD, "t.pptx"), ((6_858_000, 9_906_000), "t.pptx")]
)
def test_a_slide_has_a_real_title_and_the_clip_fills_the_content_area(size, name):
    design = Design(size)
    design.footer("STAT 301", design.master)
    before = (template := design.save(name)).read_bytes()
    deck = deck_on(template, size="960x540")
    (slide,) = deck.slides
    assert (deck.slide_width, deck.slide_height) == size and slide.slide_layout.name == "Folie 1"
    assert words(slide) == {"title": "Which colour?", "dt": "1/27/13", "ftr": "STAT 301", "sldNum": "1"}
    assert slide.element.xpath(".//a:fld/@type") == ["datetime1", "slidenum"]
    assert slide.name == slide.placeholders[1].text == "Green: Now green."
    *_, video, still = slide.shapes
    assert place_of(video, size) == place_of(still, size) == pytest.approx(PLACES["body"], abs=0.012)
    assert still.image.size[0] / still.image.size[1] == pytest.approx(still.width / still.height)
    pixels = last_picture(slide)
    assert (pixels[: len(pixels) // 50] == 255).all() and tuple(pixels[len(pixels) // 12, 99]) == (
        0,
        158,
        115,
    )
    assert (
        template.read_bytes() == before and b"template.main" not in contents("a.pptx")["[Content_Types].xml"]
    )


@pytest.mark.parametrize("colour", ["FFFFFF", "101A2E", "1F8A8A", "FBF5E6"])
def test_the_picture_and_the_decoded_video_have_the_slides_background(colour):
    design = Design()
    design.scheme(lt1=colour)
    (slide,) = deck_on(design, size="640x360").slides
    Path("v.mp4").write_bytes(slide.part.related_part(slide.element.xpath(".//a:videoFile/@r:link")[0]).blob)
    assert (last_picture(slide)[:4] == channels(f"#{colour}")).all()
    for frame in decode("v.mp4"):
        assert np.abs(np.median(frame[:4], axis=(0, 1)) - channels(f"#{colour}")).max() <= 2


def changed(colour, changes):
    steps = "".join(f'<a:{name} val="{percent}000"/>' for name, percent in changes.items())
    return f'<a:schemeClr val="{colour}">{steps}</a:schemeClr>'


@pytest.mark.parametrize(
    ("fill", "expected"),
    [
        # The first three are in PowerPoint's colour menu for this theme.
        (solid(changed("accent1", {"lumMod": 20, "lumOff": 80})), "#DCE6F2"),
        (solid(changed("accent1", {"lumMod": 50})), "#254061"),
        (solid(changed("bg1", {"lumMod": 85})), "#D9D9D9"),
        (solid(changed("tx1", {"tint": 75})), "#898989"),
        (solid(changed("bg1", {"shade": 50})), "#BCBCBC"),
        (solid(changed("tx1", {"alpha": 20})), "#CCCCCC"),
        (solid('<a:sysClr val="window" lastClr="FAFAF0"/>'), "#FAFAF0"),
        (solid('<a:prstClr val="dkBlue"/>'), "#00008B"),
        (solid('<a:scrgbClr r="100000" g="50000" b="0"/>'), "#FFBC00"),
        (solid('<a:hslClr hue="7200000" sat="100%" lum="25%"/>'), "#008000"),
        ('<p:bgRef idx="1001"><a:schemeClr val="bg2"/></p:bgRef>', "#EEECE1"),
    ],
)
def test_a_backgrounds_colour_is_resolved(fill, expected):
    design = Design()
    design.background(fill)
    assert channels(room_of(design, "Folie 1").background) == pytest.approx(channels(expected), abs=1)


def test_a_layouts_own_colours_and_a_panel_come_before_the_masters():
    design = Design()
    design.dark("101A2E", "F2F2F2")
    design.background(solid("402000"), design.layouts[TWO])
    roles = design.master.element.find("{*}clrMap").attrib
    override = design.layouts[TITLE_ONLY].element.find("{*}clrMapOvr")
    override[:] = [xml("<a:overrideClrMapping/>")]
    override[0].attrib.update({**roles, "bg1": "lt1", "tx1": "dk1"})
    design.shape((0.05, 0.17, 0.99, 0.92), solid("203050"), design.layouts[BLANK])
    rooms = [room_of(design, f"Folie {number}") for number in (CONTENT, TWO, TITLE_ONLY, BLANK)]
    assert [room.background for room in rooms] == ["#101A2E", "#402000", "#F2F2F2", "#203050"]
    assert [room.text for room in rooms] == ["#F2F2F2", "#F2F2F2", "#101A2E", "#F2F2F2"]
    (slide,) = deck_on(design, layout="folie 5").slides
    assert slide.element.xpath("p:clrMapOvr/a:overrideClrMapping/@bg1") == ["lt1"]


def test_on_a_gradient_the_picture_is_a_panel_with_contrast():
    design = Design()
    design.background(gradient("FFFFFF", "406080"))
    with pytest.warns(UserWarning, match="plain panel"):
        (slide,) = deck_on(design).slides
    assert place_of(slide.shapes[-1]) == pytest.approx(PLACES["body"], abs=0.02)
    assert contrast("#{:02X}{:02X}{:02X}".format(*last_picture(slide)[0, 0]), "#000000") >= 12


@pytest.mark.parametrize("kind", ["shape", "in a turned group", "in the background", "words", "footer"])
def test_the_picture_keeps_clear_of_what_reaches_into_the_content_area(kind):
    design, corner = Design(), Box(0.85, 0.8, 0.95, 0.95)
    if kind == "shape":
        design.logo(corner)
    elif kind == "in a turned group":
        frame = '<a:off x="0" y="0"/><a:ext cx="{}" cy="{}"/><a:chOff x="0" y="0"/><a:chExt cx="{}" cy="{}"/>'
        frame = frame.format(*WIDE, WIDE[0] // 2, WIDE[1] // 2)
        group = xml(f'<p:grpSp><p:grpSpPr><a:xfrm rot="10800000">{frame}</a:xfrm></p:grpSpPr></p:grpSp>')
        group.append(design.logo((0.025, 0.025, 0.075, 0.1)))
        design.master.shapes._spTree.append(group)
    elif kind == "in the background":
        ImageDraw.Draw(image := Image.new("RGB", (400, 400), "white")).rectangle(
            [400 * at for at in corner], "red"
        )
        design.background(picture_fill(design.master, image))
    elif kind == "words":
        design.shape(corner, "").append(xml("<p:txBody><a:p><a:r><a:t>Faculty</a:t></a:r></a:p></p:txBody>"))
    else:
        design.move("sldNum", corner)
    room = room_of(design)
    assert shares(room.box) == pytest.approx((0.07, 0.18, 0.84, 0.91), abs=0.01)
    assert not shares(room.box).overlaps(corner) and room.is_flat and not room.covers_artwork


def test_artwork_that_a_layout_hides_is_not_avoided_and_one_that_cannot_be_avoided_is_named():
    design = Design()
    design.logo((0.3, 0.4, 0.7, 0.7))
    design.layouts[TITLE_ONLY].element.set("showMasterSp", "0")
    assert Template(design.save(), None).layout.name == "Folie 5"
    assert "covers some artwork of the layout 'Folie 1'" in Template(design.save(), "Folie 1").notes(None)[0]


def test_an_area_too_wide_for_a_lesson_holds_it_in_the_middle():
    design = Design()
    design.move("body", (0, 0.4, 1, 0.8))
    template = Template(design.save(), "Folie 1")
    box = template.room.box
    assert (box.width / box.height, box.x) == pytest.approx((3, WIDE[0] / 2))
    assert "40% of its usual size" in template.notes(None)[0]


@pytest.mark.parametrize(
    ("kept", "chosen", "shown"),
    [
        ((COVER, SECTION, TWO, TITLE_ONLY, BLANK), TITLE_ONLY, {"title"}),
        ((COVER, TWO), TWO, {"title"}),
        ((COVER, BLANK), BLANK, set()),
    ],
)
def test_a_template_needs_no_content_placeholder(kept, chosen, shown):
    design = Design()
    design.keep(*kept)
    (slide,) = deck_on(design).slides
    assert slide.slide_layout.name == f"Folie {chosen}" and set(words(slide)) == {"dt", "sldNum", *shown}
    assert all(each.text for each in slide.placeholders)
    has_own_title = (last_picture(slide)[4:12] != 255).any(axis=2).mean() < 0.3
    assert has_own_title == (chosen == BLANK)


def test_of_several_masters_the_one_that_the_samples_use_is_chosen():
    design, other = Design(), Design()
    other.scheme(lt1="FBF5E6")
    for part in other.deck.part.package.iter_parts():
        part.partname = PackURI(part.partname.replace(".xml", "00.xml"))
    name = design.deck.part.relate_to(other.master.part, RELATIONSHIP_TYPE.SLIDE_MASTER)
    design.deck.element.sldMasterIdLst.append(xml(f'<p:sldMasterId id="2147483700" r:id="{name}"/>'))
    assert [room_of(design, name).background for name in (None, "2:Folie 1")] == ["#FFFFFF", "#FBF5E6"]
    design.deck.slides.add_slide(other.layouts[TWO])
    assert [room_of(design, name).background for name in (None, "1:Folie 1")] == ["#FBF5E6", "#FFFFFF"]


def test_footers_are_those_that_the_template_uses_and_has_not_switched_off():
    design = Design()
    design.footer("Your department", design.layouts[CONTENT])
    assert words(deck_on(design).slides[0])["ftr"] == "Your department"
    for text in ("Draft", "R&D", "R&D"):
        design.footer(text, design.deck.slides.add_slide(design.layouts[CONTENT]))
    design.deck.element.set("firstSlideNum", "40")
    assert words(deck_on(design).slides[0]) == {"title": "Which colour?", "ftr": "R&D", "sldNum": "40"}
    design.switch(sldNum="0", ftr="0")
    assert set(words(deck_on(design).slides[0])) == {"title", "dt"}


def test_a_title_stays_text_and_shrinks_only_if_it_must():
    design = Design()
    assert not deck_on(design).slides[0].element.xpath(".//p:sp[.//p:ph/@type='title']//@sz")
    title = deck_on(design, title=AWKWARD + " and so on" * 9).slides[0].shapes.title
    assert (
        title.text.startswith("-a </script> --> &")
        and title.text_frame.paragraphs[0].runs[0].font.size.pt < 26
    )
    with pytest.raises(splitviz.InputError, match="does not fit the template"):
        deck_on(design, title="and so on " * 90)
    assert "title" not in words(slide := deck_on(design, title="").slides[0])
    assert slide.shapes.title.text == "Green: Now green."


def test_nothing_of_the_sample_slides_or_their_author_is_copied():
    design = Design()
    deck, secret = design.deck, "SECRET"
    sample = deck.slides.add_slide(design.layouts[CONTENT])
    sample.shapes.title.text = sample.notes_slide.notes_text_frame.text = secret
    deck.core_properties.author = deck.core_properties.subject = deck.core_properties.title = secret
    Path("m.mp4").write_text(secret)
    sample.shapes.add_movie("m.mp4", 0, 0, 9, 9)
    extras = [
        (sample.part, "comments"),
        (deck.part, "commentAuthors"),
        (deck.part.package, "custom-properties"),
    ]
    for owner, kind in extras:
        part = Part(PackURI(f"/ppt/{kind}.xml"), "application/xml", deck.part.package, secret.encode())
        owner.relate_to(part, f"{RELATIONSHIP_TYPE.SLIDE.rpartition('/')[0]}/{kind}")
    link = design.master.part.relate_to(sample.part, RELATIONSHIP_TYPE.SLIDE)
    design.logo().xpath(".//p:cNvPr")[0].append(xml(f'<a:hlinkClick r:id="{link}"/>'))
    deck.part.part_related_by(RELATIONSHIP_TYPE.VIEW_PROPS).relate_to(sample.part, RELATIONSHIP_TYPE.SLIDE)
    deck.element.append(xml(f'<p:custShowLst><p:custShow name="{secret}" id="0"/></p:custShowLst>'))
    deck.element.append(xml(f'<p:extLst><p:ext uri="a"><section name="{secret}"/></p:ext></p:extLst>'))
    assert len(deck_on(design).slides) == 1
    parts = contents("a.pptx")
    assert [name for name, content in parts.items() if secret.encode() in content] == []
    assert [name for name in parts if name.startswith("docProps")] == ["docProps/core.xml"]
    assert (
        len([name for name in parts if "/media/" in name]) == 4
    )  # the logo, and our video, poster and picture
    assert b"hlinkClick" not in parts["ppt/slideMasters/slideMaster1.xml"]
    assert {f"ppt/{name}.xml" for name in ("presProps", "viewProps", "tableStyles")} < set(parts)


def test_a_lectures_cards_are_title_and_section_slides_and_its_cache_tells_templates_apart(run):
    Path("week.toml").write_text(LECTURE)
    design, videos = Design(), []
    design.deck.element.set("showSpecialPlsOnTitleSld", "0")
    design.switch(dt="0")
    for colour, is_cached in (("FFFFFE", False), ("FBF5E6", False), ("FBF5E6", True)):
        design.scheme(lt1=colour)
        status, _, summary = run("lecture", "week.toml", *SMALL, "--template", design.save(), "-o", "a.pptx")
        assert (status, "from the cache" in summary) == (0, is_cached)
        videos += [content for name, content in contents("a.pptx").items() if name.endswith(".mp4")]
    assert videos[0] != videos[1] == videos[2]
    deck = pptx.Presentation("a.pptx")
    assert [slide.slide_layout.name for slide in deck.slides] == ["Folie 0", "Folie 2", "Folie 1"]
    assert list(map(words, deck.slides)) == [
        {"ctrTitle": "Week 5"},
        {"title": "First", "body": "1 · Week 5", "sldNum": "2"},
        {"title": "First", "sldNum": "3"},
    ]
    assert [len(slide.element.xpath(".//p:pic")) for slide in deck.slides] == [0, 0, 2]
    sections = [(each.get("name"), len(each[0])) for each in deck.element.iterfind(".//{*}section")]
    assert sections == [("Week 5", 1), ("First", 2)]
    design.keep(CONTENT)
    run("lecture", "week.toml", *SMALL, "--template", design.save(), "-o", "a.pptx")
    assert [len(slide.element.xpath(".//p:pic")) for slide in pptx.Presentation("a.pptx").slides] == [1, 1, 2]


def test_a_lecturers_own_slides_have_real_titles(run):
    Path("week.toml").write_text(OWN_SLIDES)
    design = Design()
    design.switch(dt="0", sldNum="0")
    assert run("lecture", "week.toml", *SMALL, "--template", design.save(), "-o", "a.pptx")[0] == 0
    slides = pptx.Presentation("a.pptx").slides
    assert list(map(words, slides)) == [{"title": "Aims"}] * 3 + [{"title": "Break"}]
    assert [slide.slide_layout.name for slide in slides] == ["Folie 1"] * 3 + ["Folie 2"]
    assert [slide.placeholders[1].text for slide in list(slides)[1:3]] == ["Split", "Prune"]
    Path("week.toml").write_text('version = 1\n[[clip]]\nscene = "slide"\ntitle = "Break"')
    assert run("lecture", "week.toml", "--template", "t.pptx", "-o", "a.pptx")[0] == 0
    assert list(map(words, pptx.Presentation("a.pptx").slides)) == [{"ctrTitle": "Break"}]


def test_a_templates_jingle_is_kept_and_its_transition_does_not_cut_into_a_clip():
    design = Design()
    jingle = Part(PackURI("/ppt/media/media1.mp3"), "audio/mpeg", design.deck.part.package, b"la")
    design.layouts[COVER].part.relate_to(jingle, RELATIONSHIP_TYPE.MEDIA)
    design.master.element.find("{*}txStyles").addprevious(xml("<p:transition><p:push/></p:transition>"))
    (slide,) = deck_on(design).slides
    assert [each.tag.partition("}")[2] for each in slide.element] == [
        "cSld",
        "clrMapOvr",
        "transition",
        "timing",
    ]
    assert not slide.element.xpath("p:transition/*") and contents("a.pptx")["ppt/media/media1.mp3"] == b"la"


def test_a_theme_files_colours_apply_and_its_logo_gives_way_to_the_templates():
    Image.new("RGB", (40, 40), "#FF00FF").save("logo.png")
    Path("look.toml").write_text('version = 1\nlogo = "logo.png"\ncolours = ["#804000", "#006040"]')
    clip, design = splitviz.clip("gini", theme="look.toml", size="640x360", fps=1, speed=99), Design()
    design.scheme(lt1="FBF5E6")
    for has_logo in (True, False):
        clip.save("a.pptx", template=design.save(), only=clip.film.script.steps[0].name)
        pixels = last_picture(pptx.Presentation("a.pptx").slides[0])
        colours = set(map(tuple, pixels.reshape(-1, 3).tolist()))
        assert {(251, 245, 230), (128, 64, 0), (0, 96, 64)} < colours and (
            (255, 0, 255) in colours
        ) == has_logo
        design.logo()


@pytest.mark.parametrize(("ink", "has_patch"), [("#FFFFFF", True), ("#FF00FF", False)])
def test_a_logo_that_the_template_would_hide_keeps_its_own_ground(ink, has_patch):
    ImageDraw.Draw(logo := Image.new("RGBA", (90, 90))).ellipse((0, 0, 89, 89), outline=ink, width=15)
    logo.save("logo.png")
    Path("look.toml").write_text('version = 1\nlogo = "logo.png"\nbackground = "#301040"')
    clip = splitviz.clip("1d", theme="look.toml", size="640x360", fps=1, speed=99, only="data")
    clip.save("a.pptx", template=Design().save())
    pixels = last_picture(pptx.Presentation("a.pptx").slides[0])
    assert ([0x30, 0x10, 0x40] in pixels[:60, -90:].reshape(-1, 3).tolist()) == has_patch


def test_a_template_given_too_early_is_sent_to_save():
    with pytest.raises(splitviz.InputError, match=r"Give it to save\(\)"):
        splitviz.clip("1d", template="a.potx")


def test_other_outputs_are_unaffected_and_the_bytes_are_the_same_each_time(run):
    design = Design()
    design.dark("101A2E", "F2F2F2")
    command = ("render", "1d", "--only", "best", *SMALL)
    run(*command, "-o", "a.pptx", "-o", "a.mp4", "-o", "a.png", "--template", design.save())
    run(*command, "-o", "b.mp4", "-o", "b.png")
    run(*command, "-o", "b.pptx", "--template", "t.pptx")
    for kind in ("pptx", "mp4", "png"):
        assert Path(f"a.{kind}").read_bytes() == Path(f"b.{kind}").read_bytes()


def zipped(name, content):
    with ZipFile("t.pptx", "w") as archive:
        archive.writestr(name, content)


OLD_OFFICE = bytes.fromhex("D0CF11E0A1B11AE1")
MAIN, MASTER = (
    b"openxmlformats-officedocument.presentationml.presentation",
    "ppt/slideMasters/slideMaster1.xml",
)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (Path.unlink, "There is no file t.pptx"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: rewrite(path, MASTER, b"</p:cSld>", b""), "is damaged"),
        (lambda path: rewrite(path, MASTER, b'cx="', b'cx="wide'), "is damaged"),
        (lambda path: rewrite(path, MASTER, b'sz="3200"', b'sz="large"'), "is damaged"),
        (lambda path: zipped("notes.txt", ""), "is damaged"),
        (lambda path: zipped("META-INF/manifest.xml", ""), "OpenDocument"),
        (lambda path: path.write_bytes(OLD_OFFICE), "Office 2003"),
        (lambda path: path.write_bytes(OLD_OFFICE + "EncryptedPackage".encode("utf-16-le")), "encrypted"),
        (
            lambda path: rewrite(path, "[Content_Types].xml", MAIN, b"ms-powerpoint.template.macroEnabled"),
            "macros",
        ),
        (lambda path: rewrite(path, "[Content_Types].xml", MAIN, b"a.document"), "not a PowerPoint file"),
    ],
)
def test_a_bad_template_is_refused_before_any_speech(spoil, said, monkeypatch):
    spoil(Design().save())
    monkeypatch.setattr(Programme, "rehearse", None)
    with pytest.raises(splitviz.InputError, match=said):
        splitviz.clip(Swatches, narrate=True).save("a.pptx", template="t.pptx")
    assert not Path("a.pptx").exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("-o t.pptx --template ./t.pptx --force", "would replace an input"),
        ("-o a.pptx --layout Folie", "needs --template"),
        ("-o a.pptx --transparent", "applies only to .png, .svg and .pdf files"),
        ("-o a.mp4 --template t.pptx", "applies only to .pptx"),
        (
            "-o a.pptx --template t.pptx --layout Inhalt",
            "no layout 'Inhalt'. Choose from 'Folie 0', 'Folie 1', ",
        ),
    ],
)
def test_options_that_cannot_work_are_refused(options, said, run):
    before = Design().save().read_bytes()
    status, _, complaint = run("render", "1d", *options.split())
    assert (status, said in " ".join(complaint.split())) == (2, True)
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@needs("soffice", "pdftoppm", "pdftotext")
def test_libreoffice_shows_the_template_around_a_picture_with_no_seam(tmp_path):
    design = Design()
    design.background(solid(changed("accent1", {"lumMod": 20, "lumOff": 80})))
    design.footer("STAT 301", design.master)
    design.logo()
    title = "Why " * 40 + "not?"
    deck_on(design, title=title)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "a.pptx"], check=True)
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-scale-to", "640", "a.pdf", "p"], check=True)
    text = subprocess.run(["pdftotext", "a.pdf", "-"], capture_output=True, text=True, check=True).stdout
    assert text.count("Why") == 40 and "STAT 301" in text and "Click" not in text
    page = picture("p.png").astype(int)
    assert page[30, 595] == pytest.approx((176, 16, 48), abs=3)
    assert np.abs(page[150:200, 20:50] - (220, 230, 242)).max() <= 3  # across the picture's left edge
    assert np.abs(page[:8] - (220, 230, 242)).max() <= 3 and np.abs(page[59:66] - (220, 230, 242)).max() <= 3
