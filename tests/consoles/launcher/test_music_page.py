import tomllib

from tests.graphics.looking import write_tone
from tests.support import write_show


def test_music_is_turned_on_chosen_and_kept_while_it_is_off(producer, tmp_path):
    show = write_show(tmp_path / "show")

    def saved():
        return tomllib.loads(show.read_text(encoding="utf-8")).get("music")

    producer.window.open(show)
    producer.click("Music")
    producer.click("Play music")
    assert saved() == {}
    producer.drop(producer.control("Walk-in tracks"), write_tone(tmp_path / "doors.wav"))
    producer.until(saved)
    producer.select("Questions music", "Silence")
    producer.type("Level", "loud")
    producer.sees("The level")
    producer.type("Level", "60")
    producer.click("Play music")
    assert saved() is None
    producer.click("Play music")
    assert saved() == {"walk_in": ["media/doors.wav"], "questions": [], "level": 60}
