from showctl.protocol.messages import Viewed
from showctl.protocol.replay import ReplayMoved, ReplayOpened
from tests.support import eventually, showctl


def recorded(live):
    show = live(rules="tv", options={"daily_doubles": [0, 0], "buzz_seconds": 0, "response_seconds": 0})
    show.play("until pick; pick A1; arm; buzz Ben; wrong; undo; right").stop()
    return show


def test_a_replay_shows_the_mistake_and_its_undoing_and_cannot_be_changed(live):
    show = recorded(live)
    before = show.log.read_bytes()
    show.start(replay_speed=1).play("replay pause; replay seek 1; refuse next; refuse replay speed nan")
    crew, audience = show.listen(), show.listen("audience")
    show.play("replay speed 50; replay play")
    eventually(lambda: audience.link.view.phase == "closed" and not crew.of(ReplayMoved)[-1].playing)
    scores = [message.view.stage.scores[1].score for message in audience.of(Viewed)]
    assert [score for last, score in zip([None, *scores], scores, strict=False) if score != last] == [0, -200, 0, 200]
    assert [each.label for each in crew.of(ReplayOpened)[0].chapters if each.correction] == ["Undo: Ben wrong, −$200"]
    assert show.play("replay step -2").state().scores["Ben"] == -200
    show.stop()
    assert show.log.read_bytes() == before


def test_a_headless_replay_ends_with_its_log(live):
    show = recorded(live)
    done = showctl("replay", show.log, "--live", "--headless", "--speed", 100, "--port", show.port)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_replay_has_a_breaks_countdown_wherever_it_is_sought(live):
    show = live(after=["thanks"], options={"categories": 1}, game=[{}, {"break_minutes": 5}])
    seq = show.play("end-game; next; next").state().seq
    show.play("next").stop()
    show.start(replay_speed=1).play(f"replay pause; replay seek {seq}")
    view = show.producer.wait_for(lambda view: view.seq == seq)
    assert (view.slide.kind, round(view.slide.ends - view.time)) == ("break", 300)
