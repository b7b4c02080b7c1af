"""Today's cards, one at a time."""

import datetime as dt
from dataclasses import dataclass

import streamlit as st

from journal.model.wording import long_day
from journal.services import episodes, history
from journal.services.replay import answers, hand
from journal.services.replay.dealing import deal
from journal.services.replay.hand import Card
from journal.ui import session
from journal.ui.cards import show_episode
from journal.ui.parts import attempt, heading, notice, say, scroll_up
from journal.ui.replay import answer_form, changes, lesson_form
from journal.ui.replay.facts import headline, show_facts
from journal.ui.replay.reflecting import show_form
from journal.ui.replay.reflections import reflect_on, show_reflections


@dataclass
class _Outcome:
    """What became of the card before this one."""

    episode: str
    day: dt.date
    message: str
    muted: bool = False
    rated: bool = False
    stamp: int | None = None  # of the history in which the new rating was first shown


def show_deck(today: dt.date) -> None:
    journal = session.journal()
    reflect_on(None)  # a form left open in the journal would be drawn twice here
    above = st.container()
    with st.spinner("Choosing today's episodes…"):
        cards = deal(journal, today)
    waiting = [card for card in cards if card.status == "waiting"]
    if waiting:
        _show_card(waiting[0], f"{len(cards) - len(waiting) + 1} of {len(cards)}", today)
    else:
        _show_end(cards, today)
    _show_unfinished({card.episode.id for card in waiting}, today)
    if st.session_state.pop("replay-moved", False):
        scroll_up()
    outcome: _Outcome | None = st.session_state.get("replay-outcome")
    if outcome and outcome.day == today:
        with above:  # filled in last, so that the next card never waits for the learner
            _show_outcome(outcome)


def _show_card(card: Card, place: str, today: dt.date) -> None:
    episode, question = card.episode, card.offer.question
    with st.container(border=True, key=f"card-{episode.id}"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            heading(headline(card.offer), place)
            st.button("Skip", type="tertiary", key=f"skip-{episode.id}", on_click=_skip, args=(card, today))
            st.button("Mute", type="tertiary", key=f"mute-{episode.id}", on_click=_mute, args=(card, today))
        show_episode(episode, today)
        show_facts(card.offer, episode.felt)
        show_reflections([episode], today)(episode)
        answer_form.draw(episode, question)
        st.button("Save", type="primary", width="stretch", key=f"done-{episode.id}", on_click=_save, args=(card, today))
    say("Skip puts an episode aside for a month or more. Mute means that it is never brought back.", quiet=True)


def _show_end(cards: list[Card], today: dt.date) -> None:
    journal = session.journal()
    if cards:
        heading("That is all for today")
        say("Nothing piles up if you miss a day. Come back whenever you have two minutes.", quiet=True)
    elif hand.is_holding_back(journal, today):
        notice("Recent days have been heavy, so the hard episodes can wait. There is nothing to do here today.")
    elif (span := episodes.span(journal)) and span[0] < today:
        notice("Episodes come back when they have had a rest, and nothing piles up.", "Nothing to replay today.")
    else:
        notice(
            "From the day after your first episode, up to three come back here, each with one question.",
            "Nothing to replay yet.",
        )
    done = [card.episode for card in cards if card.status == "done"]
    reflections = show_reflections(done, today)
    for episode in done:
        with st.container(border=True):
            show_episode(episode, today)
            reflections(episode)


def _show_unfinished(on_cards: set[str], today: dt.date) -> None:
    for episode in answers.unfinished(session.journal()):
        if episode.id not in on_cards:
            with st.expander(f"Unsaved writing about {long_day(episode.day)}", key=f"left-{episode.id}"):
                show_episode(episode, today)
                show_form(episode, today)


def _show_outcome(outcome: _Outcome) -> None:
    with st.container(key="replay-outcome-box"):
        with st.container(horizontal=True, vertical_alignment="center"):
            say(outcome.message)
            if outcome.muted:
                st.button("Undo", on_click=_unmute, args=(outcome.episode,))
        if outcome.rated:
            # Once anything else is saved it is old news, and not worth fitting the journal twice for.
            stamp = history.load(session.journal()).stamp
            if outcome.stamp in (None, stamp):
                outcome.stamp = stamp
                changes.show_rerating(outcome.episode)


def _save(card: Card, today: dt.date) -> None:
    rated = answer_form.new_rating(card.episode) is not None
    taught = lesson_form.chosen_situation(answers.LESSON_TOPIC + card.episode.id) is not None
    if attempt(answer_form.save, card.episode, today, card.offer.question):
        message = "Saved. Your lesson will be on Today when its situation comes up." if taught else "Saved."
        _move_on(_Outcome(card.episode.id, today, message, rated=rated))


def _skip(card: Card, today: dt.date) -> None:
    if attempt(answers.skip, card.episode.id, today):
        _move_on(_Outcome(card.episode.id, today, "Skipped."))


def _mute(card: Card, today: dt.date) -> None:
    if attempt(episodes.change, card.episode.id, muted=True):
        message = "Muted. It stays in your journal, and out of replay, reviews and “on this day”."
        _move_on(_Outcome(card.episode.id, today, message, muted=True))


def _unmute(episode_id: str) -> None:
    if attempt(episodes.change, episode_id, muted=False):
        st.session_state.pop("replay-outcome", None)


def _move_on(outcome: _Outcome) -> None:
    st.session_state.update({"replay-outcome": outcome, "replay-moved": True})
