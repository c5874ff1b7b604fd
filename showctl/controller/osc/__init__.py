"""The desks' cues, and what comes in over OSC."""
