"""The languages that come with splitviz. The help names them without importing babel."""

LANGUAGES = {"en": "English", "de": "German", "es": "Spanish", "zh": "Simplified Chinese"}
