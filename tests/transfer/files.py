"""Invented exports of other apps."""

import base64
import io
import json
import zipfile
from pathlib import Path

from PIL import Image

FIXTURES = Path(__file__).parent / "fixtures"
LOOP_HEADER = (
    "Position,Name,Type,Question,Description,FrequencyNumerator,FrequencyDenominator,Color,Unit,"
    "Target Type,Target Value,Archived?"
)


def fixture(name):
    return (FIXTURES / name).read_bytes()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return out.getvalue()


def picture(colour="teal"):
    out = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(out, "PNG")
    return out.getvalue()


def daylio(*rows):
    """A Daylio CSV from rows of day, time, mood, activities and note, oldest first."""
    lines = [f'{day},,,{time},{mood},"{did}","","{note}"' for day, time, mood, did, note in reversed(rows)]
    return "\n".join(["full_date,date,weekday,time,mood,activities,note_title,note", *lines])


def backup_json():
    entry = {"year": 2025, "month": 0, "hour": 21, "minute": 5, "note": "", "note_title": "", "tags": [], "assets": []}
    return {
        "version": 15,
        "pin": "0000",
        "customMoods": [
            {"id": 1, "custom_name": "", "mood_group_id": 1, "predefined_name_id": 1},
            {"id": 7, "custom_name": "drained", "mood_group_id": 4, "predefined_name_id": -1},
        ],
        "tag_groups": [{"id": 1, "name": "Sport"}, {"id": 2, "name": "Weather"}],
        "tags": [
            {"id": 0, "name": "swim", "id_tag_group": 1},
            {"id": 1, "name": "drizzle", "id_tag_group": 2},
            {"id": 2, "name": "never used"},
        ],
        "assets": [{"id": 1, "checksum": "abc123", "type": 1}, {"id": 2, "checksum": "def456", "type": 2}],
        "dayEntries": [
            entry | {"day": 31, "mood": 7, "tags": [0, 1], "assets": [1, 2], "isFavorite": True},
            entry
            | {
                "day": 2,
                "mood": 1,
                "hour": -1,
                "minute": -1,
                "note": "A&nbsp;&amp; B<ul><li>one</li><li>two</li></ul>",
            },
        ],
    }


def encoded(document):
    return base64.encodebytes(json.dumps(document).encode())


def backup(document=None, photo=None):
    members = {"backup.daylio": encoded(document or backup_json()), "assets/photos/2025/1/abc123": photo or picture()}
    return zipped(members)


def loop_members():
    return {
        "Habits.csv": f'{LOOP_HEADER}\n001,"Tea, green",YES_NO,,,1,7,#FF8F00,,,,false\n'
        "002,Бег,NUMERICAL,,,1,1,#00897B,km,AT_LEAST,5,true\n",
        "Checkmarks.csv": "Date,Tea, green,Бег,\n",
        "001 Tea green/Checkmarks.csv": "Date,Value,Notes\n2025-03-15,YES_AUTO,\n2025-03-14,YES_MANUAL,Sencha\n"
        "2025-03-13,SKIP,\n2025-03-12,NO,\n",
        "002/Checkmarks.csv": "Date,Value,Notes\n2025-03-15,7500,\n2025-03-14,NO,\n2025-03-13,3,\n",
    }


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
