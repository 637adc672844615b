"""Makes the sounds of the one-bit speaker, each of which is a series of square waves."""

from enum import Enum

SAMPLE_RATE = 44_100
VOLUMES = range(1, 10)
USUAL_VOLUME = 5
_USUAL_AMPLITUDE = 2_600  # about a twelfth of full scale: a square wave is harsh
_VOLUME_STEP = 1.6  # four decibels

_G4, _C5, _E5, _G5, _C6 = 392.0, 523.25, 659.26, 783.99, 1046.5
_REST = 0.0


class Sound(Enum):
    """Each sound is a series of tones, given as (hertz, seconds)."""

    BELL = ((934.5, 0.103),)
    CLICK = ((1_500.0, 0.002),)
    # One bit cannot hiss, so noise is a pitch that jumps about as it falls.
    EXPLOSION = tuple(
        (45 + (step * step * 7919 % 997) / (1 + step / 9), 0.006) for step in range(110)
    )
    # The drive's head knocks against its stop, and then seeks.
    DRIVE = ((70.0, 0.012), (_REST, 0.028)) * 14 + ((_REST, 0.12), (180.0, 0.05)) * 3
    TUNE = (
        *((note, 0.09) for note in (_G4, _C5, _E5, _G5, _E5, _G5)),
        (_REST, 0.05),
        (_C6, 0.12),
        (_REST, 0.03),
        (_C6, 0.35),
    )


def samples(sound: Sound, volume: int = USUAL_VOLUME) -> bytes:
    """Render a sound as mono, signed 16-bit, little-endian samples at `SAMPLE_RATE`."""
    amplitude = round(_USUAL_AMPLITUDE * _VOLUME_STEP ** (volume - USUAL_VOLUME))
    high, low, still = (n.to_bytes(2, "little", signed=True) for n in (amplitude, -amplitude, 0))
    wave, phase = [], 0.0
    for hertz, seconds in sound.value:
        for _ in range(round(seconds * SAMPLE_RATE)):
            wave.append(still if hertz == _REST else high if phase % 1 < 0.5 else low)
            phase += hertz / SAMPLE_RATE
    return b"".join(wave)
