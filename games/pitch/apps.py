from limen.runs.plugins import GameConfig


class PitchConfig(GameConfig):
    name = "games.pitch"
    game_class = "games.pitch.game.Pitch"
    requires = ("games.recall",)
