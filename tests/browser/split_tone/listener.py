"""A player at the page, who takes the letters from the recording that the page fetched."""

from playwright.sync_api import expect

from scoring.split_tone import answers_from_sound
from tests.browser.screens import bend_time, screen

EAR = """
window.plays = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (atS, fromS, forS) {
    plays.push({ atS, fromS, forS, wholeS: this.buffer.duration });
    window.audio = this.context;
    start.call(this, atS, fromS, forS);
};
"""


class Listener:
    def __init__(self, page, *, speed=25, language="en", query=""):
        self.page = page
        self.fetched = []
        page.on("request", lambda sent: sent.url.endswith(".wav") and self.fetched.append(sent.url))
        bend_time(page, speed)
        page.add_init_script(EAR)
        page.goto(f"/{language}/split-tone/{query}")

    def open(self, value):
        button = self.page.locator(f"button[value='{value}']:visible")
        expect(button).to_be_enabled()
        return button

    def press(self, *values):
        for value in values:
            self.open(value).click()

    def declare(self, declaration):
        self.page.locator("#start").click()
        self.press(declaration)

    def begin(self):
        self.declare("ears")
        self.press("done", "start")

    def at_trial(self, number):
        screen(self.page, "trial")
        done = "(done) => Math.abs(document.querySelector('#progress').value - done) < 0.01"
        self.page.wait_for_function(done, arg=(number - 1) / 13)

    def answer(self, letters, first=1):
        """By keyboard."""
        for number, letter in enumerate(letters, first):
            self.at_trial(number)
            self.open(letter)
            self.page.keyboard.press(letter.lower())
            if number == 3:
                screen(self.page, "test")
                self.press("start")

    def right_letters(self):
        return answers_from_sound(self.page.request.get(self.fetched[-1]).body())

    def saved(self):
        expect(self.page.locator("#report .saved")).to_be_visible()
