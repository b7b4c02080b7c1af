"""Filling the demo, so that it shows every feature."""

import datetime as dt
import io
from dataclasses import replace

from PIL import Image, ImageDraw

from journal.config import shipped
from journal.model.goal import Goal
from journal.model.habit import Habit
from journal.model.journal import Journal
from journal.model.photo import Photo, develop
from journal.services.explore.demo import seed_demo as seed_exploring
from journal.services.replay.demo import seed_demo as seed_replay
from journal.simulation.demo_year import simulate
from journal.store import episodes, habits, photos, records
from journal.store.database import writing

_SKIES = ("#f3c9a0", "#b9d6e6", "#e7b7b0")


def fill(journal: Journal, today: dt.date) -> None:
    script = shipped("demo")
    year = simulate(script, today)
    walks = [place for place, episode in enumerate(year) if any(action.name == "Walk" for action in episode.actions)]
    pictures = [_hills(sky) for sky in _SKIES]
    for place, picture in zip(walks[::-3], pictures, strict=False):
        year[place] = replace(year[place], photos=(picture.id,))
    with writing(journal) as db:
        for habit in script["habits"]:
            habits.put(db, Habit(**{name: habit[name] for name in records.field_names(Habit) if name in habit}))
        for name, weight in script["goals"].items():
            records.put(db, Goal(name, weight))
        photos.put(db, pictures)
        episodes.put(db, year)
    seed_exploring(journal, today)  # first, because experiments change what was done
    seed_replay(journal, today)


def _hills(sky: str) -> Photo:
    """A drawn stand-in for a photo."""
    image = Image.new("RGB", (800, 600), sky)
    draw = ImageDraw.Draw(image)
    draw.circle((560, 210), 70, "#fff6e0")
    draw.ellipse((-300, 330, 560, 900), "#6fa397")
    draw.ellipse((220, 400, 1200, 1000), "#3d756b")
    file = io.BytesIO()
    image.save(file, "PNG")
    return develop(file.getvalue())
