import pytest
from hypothesis import given
from hypothesis import strategies as st

from showctl.devices.buzzers.board_lines import WRAP_MICROSECONDS, Held, Hello, LineReader, Pong, lamps_line, unwrapped

WORDS = [b"HELLO", b"HELD", b"PONG", b" ", b" ", b"\n", b"\r", b"#", b"0", b"1", b"64", b"65", b"-1", b"4294967296"]
noise = st.lists(st.sampled_from(WORDS) | st.binary(max_size=6) | st.just(b"9" * 300), max_size=40).map(b"".join)


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        (b"HELLO 1\n", Hello(1, ())),
        (b"HELLO 1 3\r\n", Hello(1, ("3",))),
        (b"HELD 4294967295 1 12\n", Held(WRAP_MICROSECONDS - 1, ("1", "12"))),
        (b" held\t0007  02 2 \r", Held(7, ("2",))),
        (b"PONG 1000 17\n", Pong(1000, 17)),
    ],
)
def test_lines(line, meaning):
    reader = LineReader()
    assert (reader.feed(b"# a remark\n\n" + line), reader.garbled) == ([meaning], 0)


@pytest.mark.parametrize(
    "line",
    [b"HELD", b"HELD -1 1", b"HELD 4294967296 1", b"HELD 5 0", b"HELD 5 65", b"HELD 5.5", b"PONG 5", b"\xffHELD 5 1"],
)
def test_garbled_lines_are_counted_and_mean_nothing(line):
    reader = LineReader()
    assert (reader.feed(line + b"\n"), reader.garbled) == ([], 1)


def test_the_tail_of_an_endless_line_is_not_taken_for_a_line():
    reader = LineReader()
    assert not any(reader.feed(b" " * 4096) for _ in range(500))
    assert reader.feed(b"HELD 5 1\nHELD 6 2\n") == [Held(6, ("2",))]


@given(noise, st.integers(1, 20))
def test_any_bytes_give_sound_lines_however_they_are_cut_and_the_next_line_is_read(data, size):
    data += b"\nHELD 9 3\n"
    whole, pieces = LineReader(), LineReader()
    lines = whole.feed(data)
    assert [line for at in range(0, len(data), size) for line in pieces.feed(data[at : at + size])] == lines
    assert pieces.garbled == whole.garbled
    assert lines[-1] == Held(9, ("3",))
    assert all(0 <= line[0] < WRAP_MICROSECONDS for line in lines)
    assert all(1 <= int(button) <= 64 for line in lines for button in getattr(line, "held", ()))


@given(st.integers(0, 50 * WRAP_MICROSECONDS), st.integers(-(10**9), 10**9))
def test_wraps_are_counted_in_either_direction(earlier, gap):
    assert unwrapped((earlier + gap) % WRAP_MICROSECONDS, earlier) == earlier + gap


def test_lamps():
    assert lamps_line({}) == b"LAMPS -\n"
    assert lamps_line({"1": "armed", "3": "won", "4": "locked-out", "5": "tied"}) == b"LAMPS a-wlt\n"
