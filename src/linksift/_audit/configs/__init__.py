"""Reads generators' configurations and pages' front matter as data. None is ever executed."""
