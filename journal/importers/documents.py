"""What the JSON formats of other apps have in common: lists of entries, and photos beside them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from journal.errors import InvalidInputError
from journal.importers import limits
from journal.importers.files import File
from journal.importers.parsed import ParsedFile, Picture, explain
from journal.model.photo import Photo, develop

Model = TypeVar("Model", bound=BaseModel)


class Shape(BaseModel):
    """An object in another app's JSON. Keys are read in lower case, and a null is as good as a missing key."""

    model_config = ConfigDict(allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, raw: Any) -> Any:
        return lower_keys(raw) if isinstance(raw, dict) else raw


def lower_keys(raw: dict[str, Any]) -> dict[str, Any]:
    return {key.lower(): value for key, value in raw.items() if value is not None}


def whole(model: type[Model], document: Any, what: str) -> Model:
    """The parts of a document without which none of its entries can be read."""
    try:
        return model.model_validate(document)
    except (ValidationError, TypeError) as error:
        raise InvalidInputError(f"This {what} is damaged. {explain(error)}") from None


def each(entries: Sequence[Any], file: str = "") -> list[tuple[str, Any]]:
    """Entries, each with the place that a problem with it would name."""
    limits.ROWS.check(len(entries))
    return [(f"Entry {number}{f' of {file}' if file else ''}", raw) for number, raw in enumerate(entries, 1)]


def validated(parsed: ParsedFile, entries: Sequence[Any], shape: type[Model]) -> list[tuple[str, Model]]:
    """The entries that fit a shape, each with its place. The others become the file's problems."""
    fitting = []
    for where, raw in each(entries):
        with parsed.row(where):
            fitting.append((where, shape.model_validate(raw)))
    return fitting


class Album:
    """Finds photos by the base name of their file, and counts the attachments that cannot come along."""

    def __init__(self, files: Iterable[File], load: Callable[[File], Photo] | None = None) -> None:
        self._files = {file.path.stem.lower(): file for file in files}
        self._load = load or _developed
        self._missing = 0
        self.others = 0

    def find(self, names: Iterable[str]) -> tuple[Picture, ...]:
        keys = list(dict.fromkeys(name.lower() for name in names))
        self._missing += sum(key not in self._files for key in keys)
        return tuple(Picture(key, partial(self._load, self._files[key])) for key in keys if key in self._files)

    def remarks(self) -> list[str]:
        counts = {
            "Photos that the file names but does not hold": self._missing,
            "Recordings, videos and PDFs, which Hindsight does not keep": self.others,
        }
        return [f"{what}: {count:,}. Their episodes come without them." for what, count in counts.items() if count]


def _developed(file: File) -> Photo:
    return develop(file.read(limits.PHOTO))
