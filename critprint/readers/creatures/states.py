"""The words with which a GM marks figures that hold only at times, as in 'Raging: AC 15'."""

from critprint.model.abilities import ABILITIES
from critprint.readers.creatures.labels import FIGURE_LABELS, spelled
from critprint.readers.notation.text import BONUSES, DICE
from critprint.readers.patterns import pattern

_WORD = r"[a-z][a-z'’-]{0,20}"
# Each of these is a state by itself. With another word it may be a name: 'Raging Bull'.
_STATE_WORD = (
    r"(?:greater |mighty |blood)?rag(?:e|ing)|enraged|berserk|enlarged?|reduced|hasted?|slowed"
    r"|(?:un|fully )?buff(?:ed|s)|blessed|inspired|mounted|dismounted|charg(?:e|ing)|flanking"
    r"|smit(?:e|ing)(?: evil)?|(?:un)?armou?red|fatigued|exhausted|prone|invisible|surprised"
    r"|polymorphed|transformed|wild ?shaped?|mutagen|two-handed|(?:fighting )?defensively"
    r"|total defen[sc]e|power attack(?:ing)?|combat expertise|deadly aim|(?:enlarge|reduce) person"
    r"|mage armou?r|(?:no )?shield(?: of faith| spell)?|barkskin|bless|heroism|divine favou?r"
    r"|cat['’]s grace|bull['’]s strength|bear['’]s endurance|base stat(?:istic)?s"
)
_CONDITION = (
    r"(?:with|without|w/o?|while|when|if|using|under|after|before|during|against|versus|vs\.?)"
    rf"(?:,? {_WORD}){{1,5}}?"
)
_FORM = rf"(?:in )?(?:{_WORD} ){{1,2}}form"
_STATE = (
    rf"(?:{_CONDITION}|{_FORM}|(?:in |not )?(?:{_STATE_WORD})"
    rf"(?:(?:,| and| ?[&+/]) ?(?:{_STATE_WORD})){{0,3}}(?: stat(?:istic)?s)?)"
)
_ASIDE = r"(?: \([^()]{1,40}\))?"  # the '(6 rounds)' of 'Raging (6 rounds): AC 15'
_GAP = r"(?:[:,)\]]{1,2} ?| ?[-=]{1,2}>? ?| \(?)"
_LABEL = spelled(*FIGURE_LABELS, "dr")
_ADJUSTMENT = rf"{spelled(*ABILITIES)} [+-]"  # as in a wrapped 'headband of inspired wisdom +2'
_BONUS_OF_GEAR = rf"{spelled('ac', 'hp')}:? [+-]"  # 'Shield: AC +2'
_FIGURE = rf"(?!{_ADJUSTMENT}|{_BONUS_OF_GEAR}){_LABEL}:? [+-]?[0-9]"
_ATTACK = rf"(?:melee|ranged)\b[^()]{{1,80}}\({DICE}"
_UNLABELED_ATTACK = rf": [^():]{{1,60}} {BONUSES} \({DICE}"
_OTHER_FIGURE = rf": (?:{_ADJUSTMENT}|(?:size|immune|resist)\b)"

_ONLY_STATE = pattern(rf"{_STATE}{_ASIDE}:?")
_FIGURES_IN_STATE = pattern(
    rf"[(\[]?{_STATE}{_ASIDE}(?:{_GAP}(?:{_FIGURE}|{_ATTACK})|{_UNLABELED_ATTACK}|{_OTHER_FIGURE})"
    rf"|{_LABEL},? \(?{_STATE}\)?:? [+-]?[0-9]+(?:$|[,;]| \()"
)
_FIGURE_AFTER_WORDS = pattern(
    rf"{_WORD}(?: {_WORD}){{0,3}}(?::| -{{1,2}}) {_FIGURE}[0-9]*(?: \([^()]*\))?"
    rf"(?:\.?$|[,;] {_FIGURE})"
)


def is_state(text: str) -> bool:
    """Whether a text names only a state, such as 'Raging', 'With mage armor' or 'Wolf form'."""
    return bool(_ONLY_STATE.fullmatch(text))


def gives_figures_in_state(text: str) -> bool:
    """Whether a line starts as 'Raging: AC 15', 'While raging hp 28' or 'AC (raging) 15' do."""
    return bool(_FIGURES_IN_STATE.match(text))


def gives_figure_after_words(text: str) -> bool:
    """Whether a line is like 'Bloodlust: hp 28', whose words may be a state of the GM's own."""
    return bool(_FIGURE_AFTER_WORDS.match(text))
