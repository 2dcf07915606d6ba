from playwright.sync_api import expect

from games.split_tone.creating import create_experiment
from games.split_tone.revealing import reveal
from limen.runs.models import Status
from scoring.draws import Draws
from scoring.split_tone import play
from tests.browser.screens import every_view, inspect, pause, screen
from tests.browser.split_tone.listener import Listener
from tests.games.split_tone.answers import answer, right_letters, spoil, with_score


def add_simulated_crowd(experiment):
    key, draws = right_letters(experiment), Draws(2)
    sent = [answer(experiment, play(draws, key, hears=0.1).answers) for _ in range(24)]
    sent += [answer(experiment, key, "instrument") for _ in range(3)]
    sent[0].run.change(status=Status.HIDDEN)
    sent[1].erase()


@every_view
def test_every_screen_passes_inspection(visitor, device, language):
    page = visitor(device)
    void, experiment = create_experiment("trial-run"), create_experiment("spring-2027")
    add_simulated_crowd(experiment)
    listener = Listener(page, language=language)

    def look(name, path=None):
        if path:
            page.goto(f"/{language}/{path}")
        inspect(page, f"split-{name}")

    look("intro")
    held = []
    page.route("**/*.wav", lambda route: held.append(route))
    page.locator("#start").click()
    screen(page, "declaration")
    look("declaration")
    listener.press("ears")
    screen(page, "loading")
    look("loading")
    held[0].continue_()
    listener.press("done")
    screen(page, "practice")
    look("practice")
    listener.press("file")
    screen(page, "file").locator("#typed").fill("A C B\nB A C B")
    listener.press("send")
    look("file")
    listener.press("listen")

    page.evaluate(
        """new MutationObserver((_, observer) => {
            window.timersPaused = true;
            observer.disconnect();
        }).observe(document.querySelector("[value=B]"), { attributeFilter: ["data-note"] })"""
    )
    listener.press("start")
    page.wait_for_function("() => window.timersPaused")
    look("playing")
    pause(page, False)
    listener.open("A")
    look("trial")
    letters = with_score(right_letters(experiment), 7)
    listener.answer(letters[:2])
    listener.at_trial(3)
    listener.press(letters[2])
    screen(page, "test")
    look("test")
    listener.press("start")
    listener.answer(letters[3:], first=4)
    screen(page, "review")
    look("review")
    listener.press("send")
    expect(page.locator("#salt")).to_be_visible()
    look("sealed")

    report = page.url.split("/", 4)[4]
    look("open", "split-tone/experiments/spring-2027/")
    voided = answer(void)
    spoil(void, "audio")
    for each in (void, experiment):
        reveal(each)
    look("scored", report)
    look("void-report", f"runs/{voided.id}/")
    look("void", "split-tone/experiments/trial-run/")
    page.goto(f"/{language}/split-tone/experiments/spring-2027/")
    page.evaluate("document.querySelectorAll('.record details').forEach((d) => d.open = true)")
    look("revealed")
    look("list", "split-tone/experiments/")
    look("method", "split-tone/method/")
