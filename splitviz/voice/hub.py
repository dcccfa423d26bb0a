"""Which voice speaks, and where its two files are."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from splitviz.base.errors import InputError, SplitvizError
from splitviz.base.paths import user_path
from splitviz.base.waits import doing
from splitviz.text.language import Language

DEFAULT_VOICES = {
    "en": "en_US-ljspeech-medium",
    "de": "de_DE-thorsten-medium",
    "es": "es_ES-davefx-medium",
    "zh": "zh_CN-huayan-medium",
}
_REPOSITORY = "rhasspy/piper-voices"
_ALL_VOICES = f"https://huggingface.co/{_REPOSITORY}"
_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)")
_MODEL = ".onnx"


def chosen_voice(asked: str | None, language: Language) -> str:
    """A voice's name or its file's whole path, after every check that needs no network."""
    if not (find_spec("piper") and find_spec("huggingface_hub")):
        raise InputError("--narrate needs splitviz's voice extra: pip install piper-tts huggingface-hub")
    voice = asked or DEFAULT_VOICES.get(language.locale.language)
    if voice is None:
        raise InputError(
            f"There is no default voice for {language.locale.english_name}. "
            f"Name one with --voice; they are listed at {_ALL_VOICES}"
        )
    if voice.lower().endswith(_MODEL):
        for path in (user_path(voice), settings_of(user_path(voice))):
            if not path.is_file():
                raise InputError(
                    f"There is no file {path}. A voice is NAME.onnx with NAME.onnx.json beside it."
                )
        return str(user_path(voice).absolute())
    if not _NAME.fullmatch(voice):
        raise InputError(
            f"--voice takes a name such as {DEFAULT_VOICES['en']}, or a {_MODEL} file, not {voice!r}. "
            f"The names are listed at {_ALL_VOICES}"
        )
    return voice


def settings_of(model: Path) -> Path:
    return model.with_name(f"{model.name}.json")


def model_file(voice: str) -> Path:
    """Of a `chosen_voice`. One that is already on this computer needs no network."""
    if not (named := _NAME.fullmatch(voice)):
        return Path(voice)
    from huggingface_hub import try_to_load_from_cache

    model = "/".join([*named.group("language", "locale", "speaker", "quality"), voice + _MODEL])
    kept = try_to_load_from_cache(_REPOSITORY, model)
    if isinstance(kept, str) and settings_of(Path(kept)).is_file():
        return Path(kept)
    with doing(f"fetching the voice {voice}"):
        return _fetched(voice, model)


def _fetched(voice: str, model: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        size = hf_hub_download(_REPOSITORY, model, token=False, dry_run=True).file_size or 0
        print(f"Fetching the voice {voice} ({size / 1e6:.0f} MB) from huggingface.co, once.", file=sys.stderr)
        hf_hub_download(_REPOSITORY, f"{model}.json", token=False)
        return Path(hf_hub_download(_REPOSITORY, model, token=False))
    except Exception as error:  # the hub, its HTTP client and the disk each have errors of their own
        page = f"{_ALL_VOICES}/tree/main/{model.rpartition('/')[0]}"
        raise SplitvizError(
            f"Could not fetch the voice {voice}. Check its name and your connection, or save "
            f"{voice}{_MODEL} and {voice}{_MODEL}.json from {page} "
            f"and give --voice {voice}{_MODEL}"
        ) from error
