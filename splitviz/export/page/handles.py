"""The handles as the page's script reads them. Those of a lecture's clips are kept between runs."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, replace
from itertools import groupby

from splitviz.base.cache import Cache
from splitviz.export.page.stops import Handle, Stop, handles
from splitviz.export.programme import Cue
from splitviz.export.video.reels import Reels
from splitviz.text.language import Language
from splitviz.text.messages import message, written


def page_handles(reels: Reels, cues: Sequence[Cue]) -> list[Handle]:
    found = []
    for part, group in groupby(cues, lambda cue: cue.part):
        own = list(group)
        if part.key and reels.programme.store and any(cue.step.handle for cue in own):
            found += _cached(reels, own)
        else:
            found += handles(reels.programme, own, reels.size)
    return found


def _cached(reels: Reels, cues: Sequence[Cue]) -> list[Handle]:
    """Finding them paints every frame of a sweep, which a clip whose video is cached would not need."""
    cache, path, key = Cache(".json"), reels.folder / "handles.json", cues[0].part.key
    variant = f"{reels.size} {reels.fps} {[(cue.shot.frames, cue.step.pace) for cue in cues]}"
    if not cache.fetch(key, variant, path):
        # Counted from the clip's own start, since it may be moved within the lecture.
        found = handles(reels.programme, [replace(cue, frames=cue.shot.frames) for cue in cues], reels.size)
        rows = [[one.name, one.frames.start, one.frames.stop, list(map(astuple, one.stops))] for one in found]
        path.write_text(json.dumps(rows))
        cache.keep(key, variant, path)
    by = cues[0].frames.start
    return [
        Handle(name, range(start + by, end + by), [_later(Stop(*stop), by) for stop in stops])
        for name, start, end, stops in json.loads(path.read_text())
    ]


def _later(stop: Stop, by: int) -> Stop:
    return replace(stop, frame=stop.frame + by, first=stop.first + by, last=stop.last + by)


def as_json(found: Sequence[Handle], language: Language) -> str:
    """With no `<`, by which a column's name could end the script that holds it."""
    records = [
        {
            "name": handle.name,
            "hint": written(message("Drag the picture: {name}", name=handle.name), language),
            "first": handle.frames.start,
            "last": handle.frames[-1],
            "stops": [asdict(stop) | {"x": round(stop.x, 5), "y": round(stop.y, 5)} for stop in handle.stops],
        }
        for handle in found
    ]
    return json.dumps(records, separators=(",", ":")).replace("<", "\\u003c")
