from journal.services import drafts


def waiting(journal):
    return drafts.look(journal, "today", "nobody")[0]


def test_a_late_keystroke_does_not_undo_a_newer_one(journal):
    drafts.write(journal, "a", "today", 2, "ab")
    drafts.write(journal, "a", "today", 1, "a")
    assert waiting(journal) == {"a": "ab"}


def test_saved_text_does_not_come_back(journal):
    drafts.close(journal, "a", "today")
    drafts.write(journal, "a", "today", 9, "saved already")
    assert waiting(journal) == {}


def test_an_untouched_copy_gives_way_to_the_tab_that_is_still_typing(journal):
    drafts.write(journal, "a", "today", 1, "one")
    assert drafts.take_over(journal, "a", "b") == drafts.take_over(journal, "b", "c") == "one"
    drafts.write(journal, "a", "today", 1, "one")  # the browser sends its copy again
    assert waiting(journal) == {"c": "one"}
    drafts.write(journal, "a", "today", 2, "one two")
    assert waiting(journal) == {"a": "one two"}


def test_a_copy_that_was_typed_in_is_kept_too(journal):
    drafts.write(journal, "a", "today", 1, "one")
    drafts.take_over(journal, "a", "b")
    drafts.write(journal, "b", "today", 1, "one B")
    drafts.write(journal, "a", "today", 2, "one A")
    assert waiting(journal) == {"a": "one A", "b": "one B"}
