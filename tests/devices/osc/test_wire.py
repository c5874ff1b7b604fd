import struct
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pythonosc import slip

from showctl.devices.osc.framing import LengthFraming, SlipFraming
from showctl.devices.osc.wire import MAX_PACKET_BYTES, Malformed, Osc, decode, encode
from tests.devices.osc.peers import HAZARDS, bundle, packet

texts = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
values = st.one_of(
    st.booleans(),
    st.integers(-(2**63) + 1, 2**63 - 1),
    st.floats(width=32, allow_nan=False, allow_infinity=False),
    texts,
    st.binary(min_size=1, max_size=9),
)
messages = st.builds(Osc, texts.map("/".__add__), st.lists(values, max_size=5).map(tuple))
packets = st.recursive(messages.map(encode), lambda inner: st.lists(inner, max_size=3).map(lambda each: bundle(*each)))
framings = pytest.mark.parametrize("framing", [LengthFraming, SlipFraming])


@pytest.mark.parametrize("name", HAZARDS)
def test_a_hazard_is_malformed(name):
    with pytest.raises(Malformed):
        decode(HAZARDS[name])


def test_a_bundle_is_read_in_order_whatever_its_time_tag():
    nested = bundle(packet("/a", 1), bundle(packet("/b"), time_tag=2**64 - 1), packet("/c", "é"))
    assert decode(nested) == [Osc("/a", (1,)), Osc("/b"), Osc("/c", ("é",))]


def test_rarer_tags_leave_the_later_arguments_whole():
    data = b"/a\0\0,SNI[d]i\0\0\0\0" + b"sym\0" + struct.pack(">di", 0.5, 7)
    assert decode(data) == [Osc("/a", ("sym", 0.5, 7))]


def test_a_message_may_have_no_tags_at_all():
    assert decode(b"/go\0") == [Osc("/go")]


def test_equal_values_of_different_types_keep_their_tags():
    assert [encode(Osc("/a", (value,)))[5:6] for value in (1, 1.0, True)] == [b"i", b"f", b"T"]


def test_the_length_prefix_is_as_in_the_example_from_etc():
    example = bytes.fromhex("00 00 00 10 2F 65 6F 73 2F 70 69 6E 67 00 00 00 2C 00 00 00")
    assert LengthFraming.frame(encode(Osc("/eos/ping"))) == example


def test_slip_packets_may_be_parted_by_a_single_end():
    assert list(SlipFraming().feed(b"one\xc0two\xdb\xdd\xdc\xc0thr")) == [b"one", b"two\xdb\xdc"]


@framings
def test_a_stream_that_never_ends_its_packet_is_given_up(framing):
    reader = framing()
    with pytest.raises(Malformed):
        for _ in range(3):
            list(reader.feed(b"x" * MAX_PACKET_BYTES))


@given(messages)
def test_a_message_reads_back_and_prints_as_one_safe_line(message):
    [read] = decode(encode(message))
    assert [(type(each), each) for each in read.arguments] == [(type(each), each) for each in message.arguments]
    assert read.address == message.address
    assert str(read).isprintable()


@given(packets, st.lists(st.tuples(st.integers(0, 400), st.integers(0, 4), st.binary(max_size=4)), max_size=4))
def test_a_damaged_packet_is_read_or_called_malformed(whole, wounds):
    damaged = bytearray(whole)
    for place, length, replacement in wounds:
        start = place % (len(damaged) + 1)
        damaged[start : start + length] = replacement
    with suppress(Malformed):
        assert all(message.address.startswith("/") for message in decode(bytes(damaged)))


@given(st.text("ifhdtsSbrmcTFNI[]x", max_size=6), st.binary(max_size=24))
def test_any_tags_over_any_bytes_are_read_or_called_malformed(tags, data):
    header = f",{tags}".encode()
    with suppress(Malformed):
        [message] = decode(b"/a\0\0" + header + b"\0" * (4 - len(header) % 4) + data)
        assert len(message.arguments) == sum(tag not in "NI[]" for tag in tags)


@framings
@given(st.lists(st.lists(st.sampled_from(b"\xc0\xdb\xdc\xdd\0a"), min_size=1).map(bytes)), st.integers(1, 9))
def test_packets_survive_any_split(framing, sent, size):
    stream, reader = b"".join(map(framing.frame, sent)), framing()
    assert [each for at in range(0, len(stream), size) for each in reader.feed(stream[at : at + size])] == sent
    if framing is SlipFraming:
        assert stream == b"".join(map(slip.encode, sent))


@framings
@given(st.lists(st.binary(max_size=20)))
def test_noise_on_a_stream_yields_no_more_than_came(framing, chunks):
    reader = framing()
    with suppress(Malformed):
        assert sum(len(each) for chunk in chunks for each in reader.feed(chunk)) <= sum(map(len, chunks))
