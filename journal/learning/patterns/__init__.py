"""Further questions put to a diary and its fit: goals, cues, policy, people and forecasts."""
