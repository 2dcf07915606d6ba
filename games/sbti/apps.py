from collections.abc import Iterable

from games.sbti import bundled
from limen.runs.plugins import GameConfig


class SbtiConfig(GameConfig):
    name = "games.sbti"
    verbose_name = "SBTI"
    game_class = "games.sbti.game.Sbti"

    def translatable_texts(self) -> Iterable[tuple[str, str, str]]:
        return bundled.translatable_texts()
