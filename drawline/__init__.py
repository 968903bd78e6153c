"""The course's infrastructure. It contains no algorithm and no lesson, and never imports `helpers`.

cli               the `drawline` command and the learner's workspace
checking          runs an exercise's check on a submission, and returns a verdict
export            slide decks, the web site, and widgets that need no kernel
figures, widgets  static figures, and their interactive views
tables            reads a learner's CSV file or workbook
languages         the translated editions
"""


class CourseError(Exception):
    """An error that the user can fix. The `drawline` command prints it without a traceback."""
