"""The journal as one HTML file that needs nothing else, loads nothing and prints well."""

import base64
from itertools import groupby
from typing import IO

from jinja2 import Environment, PackageLoader, StrictUndefined

from journal.exporters import book_charts, passages
from journal.exporters.book_charts import Figures
from journal.model.transfer import Contents
from journal.model.wording import long_day


def write(contents: Contents, figures: Figures, out: IO[bytes]) -> None:
    def jpeg(photo_id: str) -> str:
        photo = contents.photo(photo_id)
        return base64.b64encode(photo.data).decode() if photo else ""

    environment = Environment(
        loader=PackageLoader("journal.exporters", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(points=passages.points, long_day=long_day, height=book_charts.height, jpeg=jpeg)
    parts = environment.get_template("book.html").generate(
        figures=figures,
        trend=book_charts.trend(figures.rewards),
        reach=book_charts.reach(figures.values),
        discount=contents.settings.discount,
        months=groupby(passages.days(contents), lambda day: f"{day.date:%B %Y}"),
        lessons=passages.lessons(contents),
        reviews=passages.reviews(contents),
    )
    out.writelines(part.encode() for part in parts)
