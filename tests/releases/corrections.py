"""Where today's code deliberately answers otherwise than release 0684e4f, which was wrong.

Each is {where: (the release's value, the right one)}. A game's id is written as its label.
"""

RECORDS = {}
DOWNLOADS = {}
BOARDS = {}
