"""Checks an answer against the description that the site serves."""

import json
import re
from urllib.parse import urlsplit

from django.test import Client
from jsonschema import Draft202012Validator

from games.features.api.description import DESCRIPTION


def _closed(node):
    """The description lets later versions add keys. Today's answers may have none that it leaves out."""
    if not isinstance(node, dict):
        return node
    node = {key: _closed(value) for key, value in node.items()}
    return node | {"additionalProperties": False} if "properties" in node else node


SERVED = json.loads(json.dumps(DESCRIPTION))
COMPONENTS = _closed(SERVED["components"])


def checked(address, status, headers, text):
    """Gives the document, or a stream's records."""
    path = urlsplit(address).path
    (route,) = [one for one in SERVED["paths"] if re.fullmatch(one.replace("{name}", "[^/]+"), path)]
    described = SERVED["paths"][route]["get"]["responses"][str(status)]
    assert all(name in headers for name in described.get("headers", ()))
    schema = described["content"][headers["Content-Type"]]["schema"]
    validator = Draft202012Validator(schema | {"components": COMPONENTS})
    is_stream = headers["Content-Type"] != "application/json"
    documents = [json.loads(line) for line in text.split("\n")[:-1]] if is_stream else [json.loads(text)]
    for document in documents:
        validator.validate(document)
    return documents if is_stream else documents[0]


def answer(address, client=None, **query):
    response = (client or Client()).get(address, query or None)
    body = b"".join(response.streaming_content) if response.streaming else response.content
    return response.status_code, checked(address, response.status_code, response.headers, body.decode())


def get(address, client=None, **query):
    status, document = answer(address, client, **query)
    assert status == 200, document
    return document


def every(key, page, between=lambda: None):
    """The rows of this page and all that follow it."""
    rows = list(page[key])
    while page["next"]:
        between()
        page = get(page["next"])
        rows += page[key]
    return rows
