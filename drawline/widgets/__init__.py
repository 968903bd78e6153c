"""General-purpose notebook widgets. `helpers.widgets` re-exports them for the lessons.

    view       the base classes `View` and `CellBoundView`
    stepper    `Stepper`, which replays the frames of a picture
    controls   `Controls`, which calls a plotting function again when a slider or menu changes
    upload     `Upload`, which reads a table from an uploaded file

Each widget is rendered by the JavaScript file of the same name. The other scripts are shared:

    draw.js       DOM and SVG utilities
    control.js    one slider or menu
    mount.js      the entry point in a notebook
    notebook.js   the interface to JupyterLab
    answer.js     synchronises a widget's value with the source of its cell
    poster.js     redraws a widget's poster (its static image) when the notebook is saved
"""
