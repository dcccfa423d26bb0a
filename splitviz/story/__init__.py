"""Named steps with captions and lengths in seconds, and where a frame falls among them."""

from splitviz.story.easing import arrived_at, between, lerp, overtaking, part_way, smooth, stepwise
from splitviz.story.narration import Line, Speech, moving
from splitviz.story.steps import Step, Storyboard
from splitviz.story.timeline import Moment, Span, Timeline

__all__ = [
    "Line",
    "Moment",
    "Span",
    "Speech",
    "Step",
    "Storyboard",
    "Timeline",
    "arrived_at",
    "between",
    "lerp",
    "moving",
    "overtaking",
    "part_way",
    "smooth",
    "stepwise",
]
