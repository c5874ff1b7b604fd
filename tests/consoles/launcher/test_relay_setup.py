import tomllib

from relay_harness import running_relay
from showctl.client.keys import private_path
from showctl.client.relay.access import kept_access
from showctl.offline import write_show
from tests.support import need


def test_a_relay_is_tested_saved_without_its_key_and_taken_out(producer, tmp_path):
    need("nats-server")
    show = write_show(tmp_path / "show", format="jeopardy")
    producer.window.open(show)
    for words in ("Crowd", "The whole room plays", "Setup"):
        producer.click(words)
    producer.sees("Phones are off, so guests cannot join")
    rig = show.with_name("rig.toml")
    with running_relay(tmp_path / "relay") as relay:
        link = f"{relay.address}/{relay.key.code}"
        producer.type("Relay’s address", f"{relay.address}/")
        producer.sees("That is not a whole key")
        producer.type("Key", relay.key.text.replace(relay.key.secret, "0" * 26))
        producer.sees("The relay does not accept this key")
        assert "relay" not in rig.read_text(encoding="utf-8")
        producer.type("Key", f" “{relay.key.text}”\n")
        producer.sees(link)
        producer.until(lambda: "Phones are off" not in producer.text())
        assert tomllib.loads(rig.read_text(encoding="utf-8"))["crowd"] == {"relay": link}
        assert kept_access(link).secret == relay.key.secret
        producer.click("Test and save")
        producer.sees("The relay answers, and accepts the key")
    for kept in private_path("").glob("relay-key-*.json"):
        kept.unlink()
    producer.type("Crowd port", "9100")
    producer.sees("This computer does not have the relay’s key")
    producer.click("Stop using the relay")
    producer.click("Yes, stop")
    producer.sees("Phones are off, so guests cannot join")
    assert "relay" not in rig.read_text(encoding="utf-8")
