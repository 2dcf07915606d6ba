from limen.runs.plugins import GameConfig


class ColorConfig(GameConfig):
    name = "games.color"
    verbose_name = "Color recall"
    game_class = "games.color.game.Color"
    requires = ("games.recall",)
