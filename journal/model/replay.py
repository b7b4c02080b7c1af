"""What replay leaves behind."""

import datetime as dt
from dataclasses import dataclass, field

from journal.model.episode import new_id


@dataclass(frozen=True, slots=True)
class Reflection:
    """What I wrote on looking at an episode again."""

    episode: str
    day: dt.date
    text: str
    id: str = field(default_factory=new_id)


RECORDS: dict[str, type] = {"reflections": Reflection}
