"""Slide decks: one HTML file for each lesson, which needs no network and no kernel.

decks         executes the lessons, and writes each deck (from deck.html.j2) and the index page
deck.js       the entry point in the browser, which calls the next three
paginate.js   groups the cells into slides
layout.js     chooses each slide's font size and figure scale, and splits a slide that overflows
presenter.js  remote-control keys, synchronisation with the speaker view, and printing
"""

from .decks import build_decks

__all__ = ["build_decks"]
