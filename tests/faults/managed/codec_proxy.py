"""Stands before a real broker, which takes every codec, and refuses some as Event Hubs does."""

import socket
import socketserver
import threading
from contextlib import suppress

from kafka.errors import UnsupportedForMessageFormatError
from kafka.protocol.producer import ProduceRequest, ProduceResponse

CODECS = (None, "gzip", "snappy", "lz4", "zstd")
_ATTRIBUTES = 22  # The byte of a record batch whose low bits give its codec.


def frames(connection):
    with suppress(OSError), connection.makefile("rb") as stream:
        while size := stream.read(4):
            yield size + stream.read(int.from_bytes(size))


class CodecProxy(socketserver.ThreadingTCPServer):
    """Set `allowed`, and `broker_port` before the first client. `passed` gathers the codecs let through."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.allowed, self.passed, self.broker_port = CODECS, set(), None

    def finish_request(self, client, _address):
        refused = {}
        with socket.create_connection(("127.0.0.1", self.broker_port)) as broker, suppress(OSError):
            threading.Thread(target=self._answer, args=(broker, client, refused), daemon=True).start()
            for frame in frames(client):
                is_produce = int.from_bytes(frame[4:6]) == ProduceRequest.API_KEY
                broker.sendall(self._screen(frame, refused) if is_produce else frame)
            broker.shutdown(socket.SHUT_RDWR)

    def _screen(self, frame, refused):
        """Break a refused batch's checksum, so that the broker stores none of it."""
        version = int.from_bytes(frame[6:8])
        for topic in ProduceRequest.decode(frame, version, header=True, framed=True).topic_data:
            for batch in (bytes(partition.records) for partition in topic.partition_data):
                if (codec := CODECS[batch[_ATTRIBUTES] & 7]) in self.allowed:
                    self.passed.add(codec)
                else:
                    refused[frame[8:12]] = version
                    frame = frame.replace(batch, batch[:-1] + bytes([batch[-1] ^ 1]))
        return frame

    def _answer(self, broker, client, refused):
        with suppress(OSError):
            for frame in frames(broker):
                if version := refused.pop(frame[4:8], None):
                    reply = ProduceResponse.decode(frame, version, header=True, framed=True)
                    for partition in (
                        each for topic in reply.responses for each in topic.partition_responses
                    ):
                        if partition.error_code:
                            partition.error_code = UnsupportedForMessageFormatError.errno
                    frame = reply.encode(header=True, framed=True)
                client.sendall(frame)
