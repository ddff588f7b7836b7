"""The NumPy twin of the encodings: fast, and never trusted for a proof."""
