"""A whole review at once, for tests that do not watch it fill in."""

from nopcore.review.analysis import Analysis


def review_of(record, seats=None):
    *_, review = Analysis(record, seats).run()
    return review
