"""Regenerate the template of all that a student can read or hear: `python docs/messages.py`."""

from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from splitviz.story.steps import HEADING_CONTEXT, heading_of
from splitviz.text.catalogue import TEMPLATE

ROOT = Path(__file__).parent.parent
MESSAGES = {"message": (1,), "message_in": ((1, "c"), 2), "plural": (1, 2)}
STEP_NAMES = {"step": (1,)}
SPOKEN = "Spoken: use words, not signs or abbreviations."
HEADER = """\
# All that splitviz shows or says to students. Start a language with `splitviz messages LANGUAGE`.
# Fill in each msgstr, and keep the {placeholders} as they are spelt. One left empty stays English.
msgid ""
msgstr ""
"Language: \\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def template() -> str:
    catalogue = Catalog()
    for path in [*sorted(ROOT.glob("scenes/**/*.py")), *sorted(ROOT.glob("splitviz/**/*.py"))]:
        # By folder, so that the template does not change whenever a line moves.
        places = [(path.parent.relative_to(ROOT).as_posix(), None)]
        for _, source, _, context in extract_from_file("python", path, MESSAGES):
            is_spoken = "narration" in path.stem or context == "spoken"
            catalogue.add(
                source, locations=places, context=context, auto_comments=[SPOKEN] if is_spoken else []
            )
        if "Storyboard" in path.read_text("utf-8"):  # elsewhere, `step` means something else
            for _, name, _, _ in extract_from_file("python", path, STEP_NAMES):
                catalogue.add(heading_of(name), locations=places, context=HEADING_CONTEXT)
    write_po(entries := BytesIO(), catalogue, width=110, omit_header=True)
    return HEADER + entries.getvalue().decode().rstrip() + "\n"


if __name__ == "__main__":
    TEMPLATE.write_text(template(), encoding="utf-8")
