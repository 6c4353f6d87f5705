"""A push service on loopback. It checks each message's signature and decrypts it, as a browser would."""

import json
import os
import threading
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def signer_of(authorization, audience):
    fields = dict(part.strip().split("=", 1) for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    raw = decoded(signature)
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(fields["k"])).verify(
        utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:])),
        signed.encode(),
        ec.ECDSA(hashes.SHA256()),
    )
    assert json.loads(decoded(signed.split(".")[1]))["aud"] == audience
    return fields["k"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, device = self.server, self.path.strip("/")
        body = self.rfile.read(int(self.headers["Content-Length"]))
        message = json.loads(http_ece.decrypt(body, private_key=service.key, auth_secret=service.auth))
        service.received[device].append(message | {"signer": signer_of(self.headers["Authorization"], service.url)})
        service.headers.append(self.headers)
        if service.hangs:
            service.closing.wait()
            return
        self.send_response(service.answers[device].pop(0) if service.answers[device] else 201)
        if service.retry_after:
            self.send_header("Retry-After", service.retry_after)
        self.end_headers()
        self.wfile.write(service.reason)

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self, hangs=False):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.hangs, self.closing = f"http://127.0.0.1:{self.server_port}", hangs, threading.Event()
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        # By device: the messages, and the statuses to answer with before 201.
        self.received, self.answers = defaultdict(list), defaultdict(list)
        self.headers, self.retry_after, self.reason = [], "", b""
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def subscription(self, device):
        point = self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        return {"endpoint": f"{self.url}/{device}", "p256dh": encoded(point), "auth": encoded(self.auth)}

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
