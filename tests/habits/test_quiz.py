import itertools

import numpy as np
import pytest

from journal.learning.reading.quiz import OFFERS, QUESTIONS, next_offer, suggested_discount
from journal.model.settings import MAX_DISCOUNT


def take_quiz(waits):
    answers = {}
    while offer := next_offer(answers):
        answers[offer] = waits(offer, len(answers))
    assert len(answers) == QUESTIONS
    return suggested_discount(answers)


@pytest.mark.parametrize("discount", [0, 0.25, 0.4, 0.6, 0.75, 0.83, 0.88, 0.92, 0.95, 0.98, 1, 1.04])
def test_the_suggestion_would_answer_every_offer_as_the_person_does(discount):
    def waits(offer, discount):
        return offer.later * discount**offer.days > offer.now

    suggested = take_quiz(lambda offer, _: waits(offer, discount))
    assert [waits(offer, suggested) for offer in OFFERS] == [waits(offer, discount) for offer in OFFERS]


def test_any_answers_give_a_setting_that_can_be_saved():
    for answers in itertools.product([False, True], repeat=QUESTIONS):
        assert 0 <= take_quiz(lambda _, number, answers=answers: answers[number]) <= MAX_DISCOUNT


def test_offers_are_in_order_of_patience():
    assert np.all(np.diff([offer.threshold for offer in OFFERS]) > 0)
