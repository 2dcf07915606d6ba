"""Real touches, of any number of fingers. Playwright itself can only tap."""


class Fingers:
    """Points are shares of an element's width and height, from its top left."""

    def __init__(self, page, selector):
        self.page = page
        self.box = page.locator(selector).bounding_box()
        self.devtools = page.context.new_cdp_session(page)

    def send(self, kind, points=(), **fields):
        x, y, width, height = (self.box[key] for key in ("x", "y", "width", "height"))
        touches = [
            {"id": finger, "x": x + across * width, "y": y + down * height}
            for finger, (across, down) in enumerate(points)
        ]
        event = {"type": f"touch{kind}", "touchPoints": touches, **fields}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def drag(self, starts, ends):
        self.send("Start", starts)
        self.send("Move", ends)
        self.send("End")
