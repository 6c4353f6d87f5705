"""Just enough of an SMTP server, on loopback, to receive what the site sends."""

import base64
import email
import email.policy
from socketserver import StreamRequestHandler, TCPServer


class MailServer(TCPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.inbox, self.logins = [], []


class Conversation(StreamRequestHandler):
    def say(self, line):
        self.wfile.write(line.encode() + b"\r\n")

    def handle(self):
        self.say("220 ready")
        for line in self.rfile:
            verb, *words = line.decode().split()
            match verb.upper():
                case "EHLO":
                    self.say("250-hello\r\n250 AUTH PLAIN")
                case "AUTH":
                    self.server.logins.append(base64.b64decode(words[1]).decode().split("\0")[1:])
                    self.say("235 welcome")
                case "DATA":
                    self.say("354 go on")
                    letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                    self.server.inbox.append(email.message_from_bytes(letter, policy=email.policy.default))
                    self.say("250 kept")
                case "QUIT":
                    self.say("221 bye")
                case _:
                    self.say("250 fine")
