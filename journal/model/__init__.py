"""What people enter, as frozen dataclasses that check their own values."""
