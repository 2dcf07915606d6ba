"""The WAV file, whole or any range of its bytes.

Every note has the same length, envelope, gain and starting phase, and is rendered from its
frequency alone, so that nothing but pitch can tell the even melody from the others.
"""

import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from scoring.split_tone.key import Key
from scoring.split_tone.protocol import (
    DECAY_S,
    DURATION_MS,
    FADE_MS,
    HARMONICS,
    NOTE_MS,
    NOTE_STARTS_MS,
    SAMPLE_BYTES,
    SAMPLE_RATE_HZ,
    Timbre,
    samples_in,
)

FULL_SCALE = 2**15 - 1
PEAK_SHARE = 0.8  # of full scale, even if all harmonics peaked at once

_DATA_BYTES = samples_in(DURATION_MS) * SAMPLE_BYTES
_PCM, _MONO = 1, 1
_FORMAT = struct.pack(
    "<HHIIHH",
    _PCM,
    _MONO,
    SAMPLE_RATE_HZ,
    SAMPLE_RATE_HZ * SAMPLE_BYTES,
    SAMPLE_BYTES,
    8 * SAMPLE_BYTES,
)
_CHUNKS = struct.pack("<4s4sI16s4sI", b"WAVE", b"fmt ", len(_FORMAT), _FORMAT, b"data", _DATA_BYTES)
_HEADER = struct.pack("<4sI", b"RIFF", len(_CHUNKS) + _DATA_BYTES) + _CHUNKS
WAV_BYTES = len(_HEADER) + _DATA_BYTES

_NOTE_OFFSETS = [len(_HEADER) + samples_in(start_ms) * SAMPLE_BYTES for start_ms in NOTE_STARTS_MS]
_TIMES_S = np.arange(samples_in(NOTE_MS)) / SAMPLE_RATE_HZ


def _envelope() -> NDArray[np.float64]:
    to_nearer_end_s = np.minimum(_TIMES_S, _TIMES_S[::-1])
    faded_in = np.minimum(to_nearer_end_s / (FADE_MS / 1000), 1)
    envelope: NDArray[np.float64] = np.sin(np.pi / 2 * faded_in) ** 2 * np.exp(-_TIMES_S / DECAY_S)
    return envelope


_ENVELOPE = _envelope()


def render_wav(key: Key, timbre: Timbre = "pluck") -> bytes:
    return b"".join(wav_chunks(key, timbre))


def wav_chunks(
    key: Key, timbre: Timbre = "pluck", start: int = 0, stop: int = WAV_BYTES
) -> Iterator[bytes]:
    """`render_wav(key, timbre)[start:stop]`, a note at a time, rendering only what is asked for.

    A bad range is refused here and now, before a response has begun to stream.
    """
    if not 0 <= start <= stop:
        raise ValueError(f"a byte range needs 0 <= start <= stop, not {start} to {stop}")
    return _chunks(key.notes_hz, HARMONICS[timbre], start, stop)


def _chunks(
    notes_hz: list[float], harmonics: tuple[float, ...], start: int, stop: int
) -> Iterator[bytes]:
    if header := _HEADER[start:stop]:
        yield header
    ends = [*_NOTE_OFFSETS[1:], WAV_BYTES]
    for hz, offset, end in zip(notes_hz, _NOTE_OFFSETS, ends, strict=True):
        first, last = max(start, offset), min(stop, end)
        if first < last:
            # Always the whole note, so that no sample depends on where a range was cut.
            note_and_gap = _note(hz, harmonics).ljust(end - offset, b"\0")
            yield note_and_gap[first - offset : last - offset]


def _note(hz: float, harmonics: tuple[float, ...]) -> bytes:
    phase = 2 * np.pi * hz * _TIMES_S
    tone = sum(level * np.sin(number * phase) for number, level in enumerate(harmonics, 1))
    gain = PEAK_SHARE * FULL_SCALE / sum(harmonics)
    return bytes(np.rint(gain * _ENVELOPE * tone).astype("<i2"))
