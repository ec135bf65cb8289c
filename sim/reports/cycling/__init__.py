"""The tables, figures and page of `sim cycle`."""
