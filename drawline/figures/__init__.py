"""Matplotlib figures with a text summary and animation frames, for notebooks, widgets and exports.

picture      the Picture class: a figure with its summary, captions and animated artists
layout       the shared Matplotlib style, panel layout and legend
colours      the colours, markers and line styles
fonts        fallback fonts for characters that the default font lacks
history      curves that grow from frame to frame
scene        serialisation of a Picture for the browser
scene_cache  a cache of the scenes that a widget has drawn
table        a small table of results, as text and as HTML
"""
