"""Habit values before and after."""

from collections.abc import Sequence

import streamlit as st

from journal.learning.replay.moves import Move
from journal.services import episodes
from journal.services.replay import hindsight
from journal.ui import session
from journal.ui.parts import say
from journal.ui.tables import table
from journal.ui.verdicts import verdict_name
from journal.ui.words import reward_name, signed

_MOST = 5


def show_moves(moves: Sequence[Move], before: str, after: str) -> None:
    """The furthest moves, as a table with the given column headings."""
    rows = [
        [move.after.habit, signed(move.before.value, 2), signed(move.after.value, 2), verdict_name(move.after.verdict)]
        for move in moves[:_MOST]
    ]
    table("The values that moved most", ["Habit", before, after, "Verdict"], rows)


def show_rerating(episode_id: str) -> None:
    """What rating one episode again has done."""
    journal = session.journal()
    episode = episodes.get(journal, episode_id)
    if episode is None or episode.hindsight is None:
        return
    if episode.hindsight == episode.reward:
        say("It looks the same with hindsight, so your habit values stay as they were.")
        return
    say(
        f"At first: {reward_name(episode.reward).lower()}. With hindsight: {reward_name(episode.hindsight).lower()}. "
        "Both are kept, and your habit values now use the second."
    )
    with st.spinner("Working out what that changes…"):
        moves = hindsight.value_changes(journal, episode_id)
    if moves:
        show_moves(moves[:3], "Before", "Now")
    else:
        say("No value moved by as much as 0.01 points. One day among many seldom moves much.", quiet=True)
