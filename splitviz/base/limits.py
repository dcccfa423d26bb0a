"""What splitviz refuses to go past. docs/data.md states the same figures."""

MAX_ROWS = 2_000_000
MAX_FILE_BYTES = 500_000_000
MAX_FEATURES = 200
MAX_CATEGORIES = 200  # values of one text feature
MAX_CLASSES = 20
MAX_MAGNITUDE = 1e100  # squares of sums must stay finite
MAX_DEPTH = 64
MIN_SIZE = (160, 90)
MAX_SIZE = (3840, 2160)
MAX_PICTURE_PIXELS = 64_000_000  # of a logo, or a picture on a slide
MAX_FPS = 60
MAX_SECONDS = 3 * 3600
SPEECH_SPEEDS = (0.5, 4)
MAX_SENTENCE = 600  # letters, for the voice to say in one breath
MAX_RECORDING = 600  # seconds, of one step
