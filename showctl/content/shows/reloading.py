"""Reads a running show's sheets again, from wherever its folder is now."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from showctl.content.media.whereabouts import Whereabouts
from showctl.content.shows.show import load_show
from showctl.engine.setup import Question, ShowPlan
from showctl.errors import Unusable
from showctl.protocol.panels import Media


def read_again(plan: ShowPlan, log: Path, named: Path | None, in_play: Sequence[Question] = ()) -> ShowPlan:
    """The show as its files have it now, without its theme. Raises `Unusable`.

    `named` is the show file that this run was started with, and `in_play` the questions of the open game.
    """
    whereabouts = Whereabouts(plan.source, log, named)
    fresh = _find_show(plan, whereabouts)
    known: dict[tuple[str, str], Media] = {}
    asked = (media for each in (*_questions(plan), *in_play) for media in (each.media, each.answer_media) if media)
    for media in (*(media for slide in plan.slides.values() for media in slide.files), *asked):
        hint = whereabouts.hint(media.file)
        # The entry without a hash is for a file that the sheet's path no longer leads to.
        known[hint, media.sha256] = known[hint, ""] = media

    def as_known(media: Media | None) -> Media | None:
        return media and known.get((whereabouts.hint(media.file), media.sha256), media)

    def unmoved(question: Question) -> Question:
        """Keeps the log's name for a file that has only moved, so that its question does not count as changed."""
        return structs.replace(question, media=as_known(question.media), answer_media=as_known(question.answer_media))

    games = tuple(structs.replace(game, questions=tuple(map(unmoved, game.questions))) for game in fresh.games)
    slides = {
        name: structs.replace(slide, media=tuple(map(as_known, slide.media)), music=tuple(map(as_known, slide.music)))
        for name, slide in fresh.slides.items()
    }
    return structs.replace(fresh, games=games, slides=slides)


def _find_show(plan: ShowPlan, whereabouts: Whereabouts) -> ShowPlan:
    """Loads the show file. One that was only found must prove to be this show's: a log may lie anywhere."""
    named = whereabouts.named and whereabouts.named.absolute()
    for path in whereabouts.likely():
        fresh = load_show(path, with_theme=False)
        if path in (named, whereabouts.original) or fresh.title == plan.title or _share_kept(plan, fresh) > 0.5:
            return fresh
    nearby = []
    for path in whereabouts.nearby():
        with suppress(Unusable):
            nearby.append(load_show(path, with_theme=False))
    # Last week's show may have the same title, and an older copy of this one the same questions.
    if len(matches := [fresh for fresh in nearby if _share_kept(plan, fresh) > 0.5]) == 1:
        return matches[0]
    raise Unusable(
        f"The show file is no longer at {plan.source}. Stop the show, and resume it with: "
        f"showctl run SHOW_FOLDER --log {whereabouts.log}"
    )


def _questions(plan: ShowPlan) -> list[Question]:
    return [question for game in plan.games for question in game.questions]


def _share_kept(plan: ShowPlan, fresh: ShowPlan) -> float:
    before, after = ({(each.clue, each.response) for each in _questions(show)} for show in (plan, fresh))
    return len(before & after) / (len(before) or 1)
