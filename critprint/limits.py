"""Limits on input, well above real use. `docs/performance.md` lists them for users."""

MIB = 1024 * 1024

FILE_BYTES = 20 * MIB
TEXT_BYTES = 4 * MIB  # notes, web pages and TOML, which take far longer to parse than a sheet
ART_BYTES = 100 * MIB  # a picture or a font
UNPACKED_BYTES = 100 * MIB  # of a zipped file, such as a workbook
PICTURE_PIXELS = 70_000_000  # of a picture that is read
ROWS = 50_000
COLUMNS = 256
CELLS = 2_000_000  # in a workbook, with the empty ones above and to the left of a filled one
CELL_CHARACTERS = 10_000

CARDS = 20_000
COPIES = 1_000
PANELS = 4  # on one card
POCKETS = 99  # of a GM screen
GUIDE_HEROES = 8  # that the guide's odds are for

FOES = 60  # in one encounter
HEROES = 12  # in one encounter, or on the phone page

DICE = 100
SIDES = 1_000
MODIFIER = 999
MULTIPLIER = 10
ROLL_AGAIN = 10
AC_SPAN = 100  # the ACs in one range

DPI = 1_200
PIXELS = 50_000_000  # of an image that is exported
PAGE_INCHES = 60

PORT = 65_535
