"""Answers the questionnaire as a person would: by what is on the page."""

from playwright.sync_api import expect

from tests.browser.screens import bend_time


class Player:
    def __init__(self, page, path="/en/sbti/", *, by_touch=True):
        self.page = page
        self.by_touch = by_touch
        self.answers = {}
        self.card = page.locator("#question")
        bend_time(page, 20)
        page.goto(path)

    def press(self, selector):
        button = self.page.locator(f"{selector}:visible")
        return button.tap() if self.by_touch else button.click()

    def question(self):
        """The id of the question that awaits an answer, or None at the report."""
        ready = "#report, #question [aria-disabled=false]"
        self.page.locator(ready).first.wait_for()
        return self.page.evaluate("document.querySelector('#question')?.dataset.id")

    def answer(self, value):
        question = self.question()
        self.press(f"#question [value='{value}']")
        self.answers[question] = value
        expect(self.page.locator(f"#question[data-id='{question}']")).to_be_hidden()

    def back(self):
        question = self.question()
        self.press("#back")
        expect(self.card).not_to_have_attribute("data-id", question)

    def answer_until(self, stop=None, **chosen):
        """Gives the value 2 to each question that `chosen` doesn't name."""
        while (question := self.question()) != stop:
            self.answer(chosen.get(question, 2))
