from limen.runs.plugins import GameConfig


class ShapeConfig(GameConfig):
    name = "games.shape"
    game_class = "games.shape.game.Shape"
    requires = ("games.recall",)
