"""A sentence as piper speaks it. Each is made once, and is the same every time."""

from functools import cached_property, lru_cache
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np

from splitviz.base.cache import Cache, digest, file_digest
from splitviz.base.errors import InputError
from splitviz.base.waits import doing
from splitviz.text.catalogue import locale_named
from splitviz.voice.hub import model_file, settings_of
from splitviz.voice.sound import Sound

if TYPE_CHECKING:
    from piper import PiperVoice

_LENGTH = 1.1  # times the voice's own for each sound: it learnt from reading, which is brisker
_FULL_SCALE, _AUDIBLE = 32_767, 0.004  # the second, as a share of the first


class Speaker:
    def __init__(self, voice: str) -> None:
        self.name, self._voice = Path(voice).name, voice
        self.locale = locale_named(self.name.partition("-")[0])  # unless its file was renamed
        self.cache = Cache(".npz")

    def say(self, text: str) -> Sound:
        with TemporaryDirectory(prefix="splitviz-") as folder:
            path = Path(folder, "sentence.npz")
            if not self.cache.fetch(self.digest, text, path):
                self._synthesise(text, path)
                self.cache.keep(self.digest, text, path)
            with np.load(path) as kept:
                sound = Sound(kept["samples"].astype(np.float32) / _FULL_SCALE, int(kept["rate"]))
        heard = np.flatnonzero(np.abs(sound.samples) > _AUDIBLE) / sound.rate
        return sound.cut(heard[0], heard[-1]) if len(heard) else Sound(sound.samples[:0], sound.rate)

    @cached_property
    def _model(self) -> Path:
        return model_file(self._voice)

    @cached_property
    def digest(self) -> str:
        """Differs whenever its speech might."""
        files = [file_digest(path) for path in (self._model, settings_of(self._model))]
        return digest(files, metadata.version("piper-tts"), _LENGTH)

    def _synthesise(self, text: str, path: Path) -> None:
        from piper import SynthesisConfig

        try:
            voice = _loaded(self._model, self.digest)
            length = _LENGTH * voice.config.length_scale
            # Without noise, a sentence has the same length and sound on every run.
            settings = SynthesisConfig(
                length_scale=length, noise_scale=0, noise_w_scale=0, normalize_audio=False
            )
            chunks = [chunk.audio_int16_array for chunk in voice.synthesize(text, settings)]
        except ImportError as error:
            raise InputError(
                f"The voice {self.name} needs {error.name}. Install it, or choose another."
            ) from error
        except MemoryError:
            raise
        except Exception as error:  # onnxruntime's errors share no other base
            raise InputError(
                f"piper cannot use {self._model} as a voice. Delete it and fetch it again, or choose another."
            ) from error
        np.savez(
            path, samples=np.concatenate([np.zeros(0, np.int16), *chunks]), rate=voice.config.sample_rate
        )


@lru_cache(maxsize=1)
def _loaded(model: Path, _content: str) -> "PiperVoice":
    """The clips of a lecture share it, unless the file has changed."""
    with doing("loading the voice"):
        from piper import PiperVoice

        return PiperVoice.load(model)
