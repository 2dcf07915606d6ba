"""The sound itself, rendered offline and measured."""

import numpy as np
import pytest

RATE = 48_000
RENDER = """async ({ rate, tone, moves }) => {
    const context = new OfflineAudioContext(1, 3 * rate, rate);
    if (tone) (await import("/static/limen/synth.js")).tone(context.destination, tone, 0, 3);
    else {
        const glide = new (await import("/static/pitch/glide.js")).Glide(context.destination, 310);
        for (const [atS, hz, isHeld] of moves) {
            context.suspend(atS).then(() => { glide.moveTo(hz, isHeld); context.resume(); });
        }
    }
    const { buffer } = (await context.startRendering()).getChannelData(0);
    return new Uint8Array(buffer).reduce((text, byte) => text + String.fromCharCode(byte), "");
}"""


@pytest.fixture
def render(page):
    page.goto("/en/pitch/")

    def rendered(tone=None, moves=()):
        text = page.evaluate(RENDER, {"rate": RATE, "tone": tone, "moves": list(moves)})
        return np.frombuffer(text.encode("latin-1"), "<f4").astype(float)

    return rendered


def cents_off(samples, hz):
    """From the first and last rising zero crossing between 1 s and 2.9 s, and their count."""
    steady = samples[RATE : int(2.9 * RATE)]
    before = np.flatnonzero((steady[:-1] < 0) & (steady[1:] >= 0))
    crossings = before + steady[before] / (steady[before] - steady[before + 1])
    return 1200 * np.log2(RATE / np.diff(crossings).mean() / hz)


def test_the_target_and_the_guess_sound_within_a_tenth_of_a_cent(render):
    for hz in (60, 441.37, 1400):
        assert abs(cents_off(render(tone=hz), hz)) < 0.1
        assert abs(cents_off(render(moves=[(0.1, hz, True)]), hz)) < 0.1


def test_jumps_nudges_and_releases_make_no_click(render):
    moves = [(0.1, 80, True), (0.3, 200, True), (0.5, 90, False), (1.22, 150, False)]
    samples = render(moves=[*moves, (1.5, 151, False), (2.5, 80, True)])
    # The tone has nothing above 800 Hz, so anything well above that is a click.
    windows = np.lib.stride_tricks.sliding_window_view(samples, 1024)[::256]
    spectra = np.abs(np.fft.rfft(windows * np.blackman(1024)))
    splatter = spectra[:, np.fft.rfftfreq(1024, 1 / RATE) > 3000]
    assert 20 * np.log10(splatter.max() / spectra.max()) < -60


def test_the_guess_is_silent_until_touched_and_fades_after_a_nudge(render):
    samples = np.abs(render(moves=[(0.5, 300, False)]))
    assert samples[: int(0.49 * RATE)].max() == 0
    assert samples[RATE : int(1.1 * RATE)].max() > 0.3
    assert samples[2 * RATE :].max() < 0.001
