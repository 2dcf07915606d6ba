from limen.runs.plugins import GameConfig


class ToneDeafConfig(GameConfig):
    name = "games.tone_deaf"
    game_class = "games.tone_deaf.game.ToneDeaf"
