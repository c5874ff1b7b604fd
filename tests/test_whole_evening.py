"""The sample evening from doors to goodnight, with a real controller, display and desk, and two crashes."""

from itertools import groupby
from random import Random

from showctl.content.packs.copying import duplicate_show
from showctl.content.shows.template import sample_show
from showctl.engine.simulation import fill
from showctl.log.reader import LogReader
from tests.devices.osc.peers import desk_table
from tests.devices.osc.peers import peer as peer
from tests.support import eventually

MAX_PRESSES = 600
RUNNING_ORDER = [
    *("slide-doors", "slide-opening", "slide-welcome", "slide-sponsors", "slide-prizes", "slide-players"),
    *("slide-rules", "titles", "standings", "slide-raffle", "break", "slide-rules", "titles"),
    *("slide-winners", "slide-thanks"),
]


def saved_time(log):
    reader = LogReader(log)
    next(reader.rows())
    return reader.pulse


class Producer:
    """Presses only what the console offers: GO, and otherwise a button of the game."""

    def __init__(self, show):
        self.show, self._chance = show, Random(3)

    @property
    def view(self):
        seq = self.show.state().seq
        return self.show.producer.wait_for(lambda view: view.seq >= seq)

    def press(self):
        view = self.view
        offered = [each for each in view.actions if each.group in ("main", "player") and not each.disabled]
        wanted = [each for each in offered if each.words[0] == "buzz"] or [each for each in offered if each.primary]
        action = self._chance.choice(wanted or [each for each in offered if each.tone == "right"] or offered)
        self.show.producer.send(fill(action, view.stage, self._chance))
        return action

    def press_until(self, on_air):
        for _ in range(MAX_PRESSES):
            if (view := self.view).crew.on_air == on_air:
                return view
            self.press()
        raise AssertionError(f"GO never came to {on_air}")

    def crash_after(self, since):
        """Kills the controller once its log knows of half a second more, and starts it again."""
        eventually(lambda: saved_time(self.show.log) > since + 0.5)
        self.show.kill()
        self.show.start()
        return self.view


def test_go_carries_the_evening_through_a_crash_in_the_video_and_one_in_the_break(live, peer, tmp_path):
    desk, path = peer(), duplicate_show(sample_show("evening"), tmp_path / "evening", "The sample")
    path.write_text(f"seed = 7\n{path.read_text(encoding='utf-8')}", encoding="utf-8")
    show = live(show=path, rig=desk_table(desk))
    display, producer = show.start_part("graphics"), Producer(show)
    eventually(lambda: desk.messages)

    producer.press()
    after = producer.crash_after(producer.view.playback.since)
    assert after.slide.name == "opening" and after.playback.since is None and after.playback.position > 0.5
    if not after.playback.finished:
        assert producer.press().label == "Play the video"
    assert show.producer.wait_for(lambda view: view.playback.finished).playback.position > 5.9

    before = producer.press_until("Break")
    after = producer.crash_after(before.slide.since)
    assert after.slide == before.slide and 0 < after.slide.ends - after.time < 599.5

    finale = producer.press_until("Winners").slide
    assert [row.label for row in finale.rows] == ["The Team Round", "Beat the Class"]
    assert finale.rows[0].people[0] in ("The Lab Rats", "Night Owls", "Quiz Comets")
    assert finale.rows[1].people == ("Dana",)
    assert not any(action.primary for action in producer.press_until("Thank you").actions)

    eventually(lambda: ("/showctl/cue/slide-thanks",) in [message[:1] for message in desk.messages])
    cues = [address.removeprefix("/showctl/cue/") for address, *_ in desk.messages]
    # After each crash, the desk is given the standing look again.
    assert [cue for cue, _ in groupby(cues) if cue in RUNNING_ORDER] == RUNNING_ORDER
    assert display.poll() is None
