"""The form for logging or editing an episode."""

from journal.ui.editor.saving import in_progress, just_saved
from journal.ui.editor.view import edit_episode, log_episode, offer, topic_of

__all__ = ["edit_episode", "in_progress", "just_saved", "log_episode", "offer", "topic_of"]
