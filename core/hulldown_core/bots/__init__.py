"""Players for both games. They only answer prompts, and dice are rolled by whoever asks them."""
