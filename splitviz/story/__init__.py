"""Named steps with captions and lengths in seconds, and where a frame falls among them."""

from splitviz.story.easing import arrived_at, between, lerp, overtaking, part_way, smooth, stepwise
from splitviz.story.narration import Line, moving
from splitviz.story.steps import Step, Storyboard
from splitviz.story.timeline import Moment, Span, Timeline

__all__ = [
    "Line",
    "Moment",
    "Span",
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
