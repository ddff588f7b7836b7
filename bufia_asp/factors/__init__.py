"""Feature tables, bundles, shapes, factors and words."""
