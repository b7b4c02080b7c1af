"""Dealing the day's cards: choosing the episodes, and what to show and ask about each."""

import datetime as dt
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from journal.config import shipped
from journal.errors import StorageError, UnusableJournalError
from journal.learning.replay import care, priority, prompts
from journal.learning.replay.occasions import Occasion, earlier_credit, occasions
from journal.learning.values import HabitValue
from journal.model.episode import BEST, WORST, Episode
from journal.model.history import History
from journal.model.journal import Journal
from journal.model.replay import Offer
from journal.services import history as histories
from journal.services.explore import limits
from journal.services.learning import Learned, at_hand, learn
from journal.services.replay import hand
from journal.services.replay.hand import Card
from journal.store import episodes, replay
from journal.store.database import reading, writing

# These questions nudge towards more of a habit or less, which must be harmless.
_MAY_ASK = {
    "first_try": limits.is_mine_to_choose,
    "delayed_payoff": limits.is_mine_to_choose,
    "temptation": limits.may_cut_down,
}


def deal(journal: Journal, today: dt.date) -> list[Card]:
    """Today's cards. They are chosen at the first asking, and described again only if their episode is edited."""
    with reading(journal) as db:
        dealt = replay.offers(db, today, today)
        cards = hand.cards(db, dealt, today)
    edited = [
        card.episode for card in cards if card.status == "waiting" and card.episode.revision != card.offer.revision
    ]
    if dealt and not edited:
        return cards
    history, learned = histories.load(journal), at_hand(journal)
    # An episode of today is never dealt, so the cards need not wait for the refit that follows its saving.
    if not (learned and histories.agree_before(learned.history, history, today.toordinal())):
        learned = learn(journal)
        history = learned.history
    offers = _describe(journal, learned, edited or _choose(journal, history, learned, today), today)
    if not offers:
        return cards
    try:
        with writing(journal) as db:
            if replay.offers(db, today, today) == dealt:  # or else another tab got there first
                replay.put_offers(db, offers, today)
            return hand.cards(db, replay.offers(db, today, today), today)
    except UnusableJournalError:
        raise
    except StorageError:
        # Cards are stored only so that they hold still. On a full or read-only disk they can still be read.
        with reading(journal) as db:
            return hand.cards(db, list({offer.episode: offer for offer in (*dealt, *offers)}.values()), today)


def _choose(journal: Journal, history: History, learned: Learned, today: dt.date) -> list[Episode]:
    """`history` has today's episodes, which tell how low a day it is, even if the learner has yet to see them."""
    day = today.toordinal()
    past = int(np.searchsorted(history.day, day))
    if not past:
        return []
    error = np.pad(learned.fit.episodes.error[:past], (0, len(history.ids) - past))
    tone = care.tone_of(history.first_reward, history.hindsight, history.state)
    with reading(journal) as db:
        pool = hand.pool(db, history.index, history.day, tone, history.muted, replay.looks(db), today)
        chosen = priority.choose(pool, error, history.reward, day, seed=day)
        return [episode for position in chosen if (episode := episodes.get(db, history.ids[position]))]


def _describe(journal: Journal, learned: Learned, chosen: Sequence[Episode], today: dt.date) -> list[Offer]:
    """What to show and ask about each episode."""
    with reading(journal) as db:
        past = replay.offers(db, dt.date.min, today)
        seen = {look[0] for look in replay.looks(db, tuple(episode.id for episode in chosen)) if not look[2]}
    values = {value.habit: value for value in learned.fit.values(learned.settings.discount)} if chosen else {}
    offers: list[Offer] = []
    for episode in chosen:
        if episode.id in learned.history.index:
            offers.append(_offer(learned, values, episode, episode.id in seen, [*past, *offers], today))
    return offers


def _offer(
    learned: Learned,
    values: Mapping[str, HabitValue],
    episode: Episode,
    seen_before: bool,
    past: Sequence[Offer],
    today: dt.date,
) -> Offer:
    history, fit = learned.history, learned.fit
    position = history.index[episode.id]
    earlier = earlier_credit(fit.credit(episode.day.toordinal()), values)
    painful = bool(hand.tones([episode])[0] <= care.PAINFUL)
    error = float(fit.episodes.error[position])
    habits = {habit.name: habit for habit in history.habits}
    fitting = [
        occasion
        for occasion in occasions(history, position, error, values, earlier, painful=painful, seen_before=seen_before)
        if occasion.kind not in _MAY_ASK or _MAY_ASK[occasion.kind](habits[occasion.subject])
    ]
    occasion, prompt = _question(episode, fitting, past, today)
    return Offer(
        episode=episode.id,
        day=today,
        revision=episode.revision,
        painful=painful,
        occasion=occasion.kind,
        prompt=prompt,
        subject=occasion.subject,
        expected=_known(np.clip(fit.episodes.expected[position], WORST, BEST)),
        reward=_known(history.reward[position]),
        earlier=tuple(earlier),
    )


def _question(
    episode: Episode, fitting: Sequence[Occasion], past: Sequence[Offer], today: dt.date
) -> tuple[Occasion, str]:
    """An episode that has a card today already keeps its question, if that still fits."""
    todays, day = [offer for offer in past if offer.day == today], today.toordinal()
    for offer, occasion in product(todays, fitting):
        if (offer.episode, offer.occasion) == (episode.id, occasion.kind):
            return occasion, offer.prompt
    asked = {offer.prompt: offer.day.toordinal() for offer in past}
    asked |= {offer.prompt: day for offer in past if offer.episode == episode.id}
    in_hand = {offer.occasion for offer in todays}
    return prompts.pick(shipped("prompts")["prompts"], fitting, asked, in_hand, day, seed=day)


def _known(number: float) -> float | None:
    return None if np.isnan(number) else float(number)
