"""permessage-deflate: what it saves, what its sizes keep secret, and what a client cannot do with it."""

import random
import socket
import zlib
from contextlib import suppress

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from basra_site.server import deflate
from basra_site.web import limits
from tests.clients import Player, play_out, start_match, unique
from tests.server import wait_until

FLUSH_END = b"\x00\x00\xff\xff"
OFFER = "permessage-deflate; client_max_window_bits"


def deflated(data, ending=zlib.Z_SYNC_FLUSH):
    compressor = zlib.compressobj(wbits=-15)
    return (compressor.compress(data) + compressor.flush(ending)).removesuffix(FLUSH_END)


class Wire:
    """A client that sees each message as it travels."""

    def __init__(self, player, path, offer=OFFER, window_bits=15):
        self.line = socket.create_connection(("127.0.0.1", player.server.port), 30)
        self.reader = self.line.makefile("rb")
        self.inflater = zlib.decompressobj(-window_bits)
        request = ClientProtocol(parse_uri(f"ws://127.0.0.1:{player.server.port}/ws{path}")).connect()
        request.headers["Cookie"] = "; ".join(f"{one.name}={one.value}" for one in player.session.cookies)
        if offer:
            request.headers["Sec-WebSocket-Extensions"] = offer
        self.line.sendall(request.serialize())
        self.answer = b"".join(iter(self.reader.readline, b"\r\n")).decode()
        assert " 101 " in self.answer

    def next_with(self, words):
        """The next message that has them: its text, and its size if it came compressed."""
        while True:
            flags, size = self.reader.read(2)
            size = int.from_bytes(self.reader.read(2 if size == 126 else 8)) if size > 125 else size
            payload, is_compressed = self.reader.read(size), flags & 0x40
            text = (self.inflater.decompress(payload + FLUSH_END) if is_compressed else payload).decode(
                errors="replace"
            )
            if words in text:
                return text, size if is_compressed else None

    def wait_for_the_end(self):
        # Heartbeats keep coming, so the socket's own timeout is not enough.
        with suppress(ConnectionError):
            wait_until(lambda: not self.reader.read1(), 15, "the socket to close")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.reader.close()
        self.line.close()


def framed(payload, compressed=True, opcode=Opcode.TEXT, is_last=True):
    flags, *rest = Frame(opcode, payload, is_last).serialize(mask=True)
    return bytes([flags | (0x40 if compressed else 0), *rest])


@pytest.fixture(scope="module")
def people(server):
    return Player(server, unique("mona")), Player(server, unique("sami"), "ar")


@pytest.fixture
def duel(people):
    """Mona, the table's path, and both sockets. She is on turn."""
    path, sockets = start_match(*people, pace=0)
    with sockets[0], sockets[1]:
        yield people[0], path, sockets
        people[0].post(path + "resign/")


def test_text_of_any_size_is_padded_to_a_step_and_comes_back_whole():
    chance, stream, inflater = random.Random(1), deflate.Stream(deflate.WINDOW_BITS), zlib.decompressobj(-14)
    for length in range(1, 3 * deflate.SIZE_STEP):
        text = chance.randbytes(length).hex() + "ب"
        packed = stream.pack(text)
        assert len(packed) % deflate.SIZE_STEP == 0
        assert inflater.decompress(packed + FLUSH_END).decode() == text


def test_a_round_takes_few_bytes_and_reads_the_same_with_no_compression(duel):
    mona, path, sockets = duel
    with Wire(mona, path) as packed, Wire(mona, path, offer=None) as plain:
        assert "permessage-deflate" in packed.answer and "permessage-deflate" not in plain.answer
        for wire in (packed, plain):
            wire.next_with('data-ply="0"')
        last = play_out(sockets)[0].ply
        sizes = []
        for ply in range(1, last + 1):
            (text, size), (same, no_size) = (wire.next_with(f'data-ply="{ply}"') for wire in (packed, plain))
            assert (text, no_size) == (same, None)
            assert size % deflate.SIZE_STEP == 0
            assert "csrf" not in text.lower()
            sizes.append(size)
    assert sum(sizes) / len(sizes) < 600


def test_words_that_match_the_hand_make_a_table_no_smaller_than_words_that_do_not(duel):
    _, _, (hers, his) = duel
    sizes = set()
    for guess in hers.table.cards("hand") + his.table.cards("hand"):
        stream = deflate.Stream(deflate.WINDOW_BITS)
        stream.pack(hers.table.html)
        sizes.add(len(stream.pack(hers.table.html.replace("sami", f"card-{guess}"))))
    assert sizes == {deflate.SIZE_STEP}


def test_what_others_send_to_a_table_stays_out_of_its_stream(duel):
    mona, path, (hers, his) = duel
    with Wire(mona, path) as wire:
        wire.next_with('data-ply="0"')
        his.send(say="luck")
        assert wire.next_with('id="phrases"')[1] is None
        hers.play()
        assert wire.next_with('data-ply="1"')[1]


def test_the_lobby_compresses_its_public_lists_and_not_ones_own_links(duel):
    mona, path, _ = duel
    with Wire(mona, "/lobby/") as wire:
        text, size = wire.next_with(path)
    assert size < len(text.encode())
    own = f'<a href="{path}">' * 3
    packed = deflate.pack_public(own, own, deflate.WINDOW_BITS)
    assert own.encode() in packed and len(packed) < 2 * len(own)
    assert zlib.decompressobj(-14).decompress(packed + FLUSH_END).decode() == own + own


@pytest.mark.parametrize("wish", ["server_no_context_takeover", "server_max_window_bits=9"])
def test_a_client_with_little_memory_gets_what_it_asked_for(duel, wish):
    mona, path, (hers, _) = duel
    with Wire(mona, path, f"permessage-deflate; {wish}", 9 if "bits" in wish else 15) as wire:
        assert wish in wire.answer
        wire.next_with('data-ply="0"')
        if "takeover" in wish:
            wire.inflater = zlib.decompressobj(-15)
        assert hers.play().html == wire.next_with('data-ply="1"')[0]


def test_a_message_that_inflates_past_its_length_gets_the_usual_notice(duel):
    mona, path, _ = duel
    with Wire(mona, path) as wire:
        for _ in range(8):
            wire.line.sendall(framed(deflated(b" " * limits.FRAME_BYTES)))
            wire.next_with('id="notice"')


TOO_MUCH = {
    "inflates to 16 MB": lambda: framed(deflated(bytes(2**24))),
    "inflates a little too far": lambda: framed(deflated(bytes(limits.FRAME_BYTES + 1000))),
    "inflates in fragments": lambda: (
        framed(deflated(bytes(40_000)) + FLUSH_END, is_last=False)
        + framed(deflated(bytes(40_000)), False, Opcode.CONT, is_last=False)
    ),
    "goes on after its end": lambda: (
        framed(deflated(b"{}", zlib.Z_FINISH), is_last=False) + framed(bytes(40_000), False, Opcode.CONT, False) * 2
    ),
    "many that each fit": lambda: framed(deflated(bytes(limits.FRAME_BYTES))) * 10,
    "is not deflate": lambda: framed(b"\xff" * 20),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_message_that_is_too_much_closes_only_its_own_socket(duel, kind):
    mona, path, (hers, _) = duel
    with Wire(mona, path) as wire:
        wire.next_with('data-ply="0"')
        with suppress(ConnectionError):
            wire.line.sendall(TOO_MUCH[kind]())
        wire.wait_for_the_end()
    assert hers.play().ply == 1
