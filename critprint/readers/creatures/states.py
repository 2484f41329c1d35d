"""The words with which a GM marks figures that hold only at times, as in 'Raging: AC 15'."""

from critprint.model.abilities import ABILITIES
from critprint.readers.creatures import bestiary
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
_CONDITION_WORD = r"with|without|w/o?|while|when|if|using|against|versus|vs\.?"
_CONDITION = rf"(?:{_CONDITION_WORD})(?:,? {_WORD}){{1,5}}?"
_FORM = rf"(?:in )?(?:{_WORD} ){{1,2}}form"
_KNOWN_STATE = (
    rf"(?:{_FORM}|(?:(?:in|not|under|after|before|during) )?(?:{_STATE_WORD})"
    rf"(?:(?:,| and| ?[&+/]) ?(?:{_STATE_WORD})){{0,3}}(?: stat(?:istic)?s)?)"
)
_STATE = rf"(?:{_CONDITION}|{_KNOWN_STATE})"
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
_ONLY_KNOWN_STATE = pattern(rf"(?:(?:{_CONDITION_WORD}) )?{_KNOWN_STATE}{_ASIDE}:?")
_STATE_AFTER_LABEL = rf"({_LABEL}),? \(?{_STATE}\)?:? (?=[+-]?[0-9]+(?:$|[,;]| \())"
_LEADING_STATE_AFTER_LABEL = pattern(f"^{_STATE_AFTER_LABEL}")
_FIGURES_IN_STATE = pattern(
    rf"[(\[]?(?P<state>{_STATE}){_ASIDE}"
    rf"(?:{_GAP}(?:{_FIGURE}|{_ATTACK})|{_UNLABELED_ATTACK}|{_OTHER_FIGURE})"
    rf"|{_STATE_AFTER_LABEL}"
)
_FIGURE_AFTER_WORDS = pattern(
    rf"{_WORD}(?: {_WORD}){{0,3}}(?::| -{{1,2}}) {_FIGURE}[0-9]*(?: \([^()]*\))?"
    rf"(?:\.?$|[,;] {_FIGURE})"
)


def is_plainly_state(text: str) -> bool:
    """Whether a text is only a well-known state of a creature, such as 'Raging' or 'Wolf form'.

    The bestiary's 'Werewolf hybrid form' is a creature, and does not count.
    """
    return bool(_ONLY_KNOWN_STATE.fullmatch(text)) and may_be_state(text)


def may_be_state(text: str) -> bool:
    """Whether a text is worded as a creature's passing state is: 'Raging' or 'With his ring'.

    A heading such as 'If the gong sounds' passes too.
    """
    return bool(_ONLY_STATE.fullmatch(text)) and not _is_form_in_bestiary(text.rstrip(":"))


def _is_form_in_bestiary(text: str) -> bool:
    return text.lower().endswith(" form") and bool(bestiary.named(text))


def without_state_after_label(text: str) -> str:
    """'AC 19; hp 20' for 'AC (with shield) 19; hp 20'. Any other text is unchanged."""
    return _LEADING_STATE_AFTER_LABEL.sub(r"\1 ", text)


def gives_figures_in_state(text: str) -> bool:
    """Whether a line starts as 'Raging: AC 15', 'While raging hp 28' or 'AC (raging) 15' do."""
    start = _FIGURES_IN_STATE.match(text)
    return start is not None and not _is_form_in_bestiary(start["state"] or "")


def gives_figure_after_words(text: str) -> bool:
    """Whether a line is like 'Bloodlust: hp 28', whose words may be a state of the GM's own."""
    return bool(_FIGURE_AFTER_WORDS.match(text))
