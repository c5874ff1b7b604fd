"""Guests' names: fit for the display, and each different from all others."""

import re
import unicodedata
from collections.abc import Container
from itertools import chain, combinations, count

from showctl.engine.crowd.events import Guest
from showctl.engine.crowd.plan import MAX_GUEST_NAME_CHARACTERS
from showctl.protocol.commands import Refusal, name_key

RUDE_ANYWHERE = (
    "fuck nigger nigga faggot asshole arsehole bitch whore hitler wanker dickhead bullshit shithead shitface blowjob "
    "cocksucker dumbass"
)
RUDE_AS_A_WORD = (
    "shit shitty cunt cunts cock cocks twat slut sluts piss tits penis vagina pussy porn rape rapist nazi nazis kkk "
    "retard fag fags chink spic kike paki tranny wank bastard bollocks ass arse anal anus cum dildo"
)
"""Each of these is also part of some real name, such as Scunthorpe or Hancock."""
ENDINGS = ("s", "es", "er", "ers", "ing", "you", "off")
REAL_NAMES = frozenset({"whitler", "whittler", "rappe", "annal", "swanker"})
LOOK_ALIKES = str.maketrans("013457@$!\u0430\u0435\u043e\u0441\u0440\u0445\u0443\u0456", "oieastasiaeocpxyi")
ADDRESS = re.compile(r"://|www\.|\w\w\.(?:com|net|org|io|ly|gg|xxx)\b")
STACKED_ACCENTS = re.compile(r"([\u0300-\u036f]{2})[\u0300-\u036f]+")
JOINERS = "\u200c\u200d"
BLANKS = re.compile(r"[\u034f\u115f\u1160\u2800\u3164\uffa0]|(?<=[ A-Za-z])[\u200c\u200d\ufe00-\ufe0f]+")
"""They draw nothing, so they could make an empty name, or a second that looks like somebody else's."""
ADJECTIVES = "Amber Bold Brave Bright Calm Clever Eager Gentle Golden Happy Jolly Keen Lucky Merry Nimble Proud Swift"
ANIMALS = (
    "Badger Beaver Bison Crane Dolphin Eagle Falcon Fox Gecko Heron Koala Lynx Moose Otter Owl Panda Penguin Puffin "
    "Robin Seal Tiger Walrus Zebra"
)


def _pattern(words: str) -> re.Pattern[str]:
    """Matches any of them, however often each letter is repeated."""
    return re.compile("|".join("+".join(word) + "+" for word in words.split()))


_ANYWHERE, _WHOLE_WORD = _pattern(RUDE_ANYWHERE), _pattern(RUDE_AS_A_WORD)


def tidied_name(typed: str) -> str:
    """Without invisible characters and spare spaces. Raises `Refusal` if it is empty or too long."""
    if len(typed) > 4 * MAX_GUEST_NAME_CHARACTERS:
        raise Refusal("That name is too long")
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    visible = "".join(each for each in spaced if each in JOINERS or unicodedata.category(each)[0] != "C")
    name = " ".join(STACKED_ACCENTS.sub(r"\1", BLANKS.sub("", visible)).strip(JOINERS).split())
    if not any(unicodedata.category(each)[0] in "LNS" for each in name):
        raise Refusal("Type your name")
    if len(name) > MAX_GUEST_NAME_CHARACTERS:
        raise Refusal("That name is too long")
    return name


def checked_name(typed: str) -> str:
    """Tidied. Raises `Refusal` if it is rude, or is a web address."""
    name = tidied_name(typed)
    plain = "".join(each for each in unicodedata.normalize("NFKD", name) if unicodedata.category(each) != "Mn")
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold()
    # A number that stands alone, as in `Room 455`, is no disguised word.
    unmasked = " ".join(part if part.isdecimal() else part.translate(LOOK_ALIKES) for part in spaced.split())
    if ADDRESS.search(spaced) or any(_is_rude(re.findall(r"[^\W\d_]+", each)) for each in {spaced, unmasked}):
        raise Refusal("Please choose another name")
    return name


def _is_rude(words: list[str]) -> bool:
    """Letters that meet across words count only where whole words spell something rude, as `f u c k` does."""
    if any(_ANYWHERE.search(word) or _WHOLE_WORD.fullmatch(word) for word in words if word not in REAL_NAMES):
        return True
    for first, last in combinations(range(len(words)), 2):
        run = words[first : last + 1]
        joined, initials = "".join(run), sum(len(word) == 1 for word in run)
        is_spelled_out = initials == len(run) > 2
        # `Ana L` is a name and an initial.
        is_whole_name = len(run) == len(words) and not (len(run) == 2 and initials)
        found = _ANYWHERE.match(joined)
        if found and (found.end() == len(joined) or joined[found.end() :] in ENDINGS):
            return True
        if (is_spelled_out or is_whole_name) and _WHOLE_WORD.fullmatch(joined):
            return True
    return False


def generated_name(guest: int) -> str:
    """The lists' lengths share no factor, so every pair comes before any comes again."""
    adjectives, animals = ADJECTIVES.split(), ANIMALS.split()
    return f"{adjectives[guest % len(adjectives)]} {animals[guest % len(animals)]}"


def unique_name(name: str, taken: Container[str], guest: int) -> str:
    """With a number after it if it is taken: a low one at first, and then the guest's own."""
    numbered = (f"{name} {number}" for number in chain(range(2, 10), count(guest)))
    return next(each for each in chain([name], numbered) if name_key(each) not in taken)


def name_on_air(guest: Guest, number: int, hidden_name: str) -> str:
    """`hidden_name` is the show's wording of `Guest {number}`."""
    return hidden_name.replace("{number}", str(number)) if guest.hidden else guest.name
