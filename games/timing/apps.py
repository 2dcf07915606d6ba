from limen.runs.plugins import GameConfig


class TimingConfig(GameConfig):
    name = "games.timing"
    game_class = "games.timing.game.Timing"
    requires = ("games.recall",)
