"""Scoring, tuning and comparing learners on held-out words."""
