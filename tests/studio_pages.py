"""What the tests of the studio in a real browser share."""


def field(page, label):
    return page.get_by_label(label, exact=True).first


def settle(page):
    """Wait until the studio has saved and drawn all that it was asked to."""
    page.wait_for_selector("body[data-idle]")
