"""What every lesson's narration must be like, on any table."""

import re

SECONDS_A_SPOKEN_WORD = 0.45  # of the default voice, with its pauses
_SIGNS = re.compile(r"[≤≥<>=≈×÷+Σ√²₂→…{}()/]|\b(MSE|MAE|OOB|CV|SE|exp|ln)\b|\de−?\d")
_MOST_WORDS = 30


def assert_speakable(clip):
    """Two to four short sentences a step. The question and the summing up may each be a fifth."""
    steps, names = clip.film.timeline.steps, sorted(clip.film.scene.names(), key=len, reverse=True)
    for step in steps:
        said = [line.text for line in step.lines]
        assert 2 <= len(said) <= 4 + (step is steps[0]) + (step is steps[-1]), (step.name, said)
        for sentence in said:
            own = sentence
            for name in filter(None, names):
                own = re.sub(rf"(?<![\w.]){re.escape(name)}(?!\w|\.\d)", "name", own)
            assert not _SIGNS.search(own), (step.name, sentence)
            assert re.fullmatch(r"[^.?]*(\.\d[^.?]*)*[.?]", own), ("one sentence", step.name, sentence)
            assert len(own.split()) <= _MOST_WORDS, (step.name, sentence)
            assert sentence not in step.caption, ("the caption read aloud", step.name, sentence)
        ties = [line.until for line in step.lines if line.until is not None]
        assert ties == sorted(ties), (step.name, ties)
