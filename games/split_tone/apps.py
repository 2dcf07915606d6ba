from limen.runs.plugins import GameConfig


class SplitToneConfig(GameConfig):
    name = "games.split_tone"
    verbose_name = "Split the tone"
    game_class = "games.split_tone.game.SplitTone"
