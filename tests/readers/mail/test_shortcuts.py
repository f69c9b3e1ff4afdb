"""Holding a body back from the parser changes none of its bytes."""

import random
from email.message import Message
from unittest.mock import patch

from linksift._input.document import Document
from linksift._options import Options
from linksift._readers.mail import parsing

HEADERS = [
    "Content-Type: multipart/mixed; boundary=a\n\n--a\n",
    "Content-Type: multipart/digest; boundary=b\r\n\r\n",
    "Content-Type: multipart/mixed\n\n",
    "Content-Type: message/rfc822\n\n",
    "Content-Type: message/delivery-status\n\n",
    "Content-Type: text/plain; charset=utf-16\n\n",
]
PIECES = [*HEADERS, "\n--a\n", "\r\n--a\r\n", "\n--a--\n", "\n--b\n", "\n", "\r\n", "\r", "words", "caf\u00e9", " "]


def parsed(text):
    options = Options({})
    message, warnings = parsing.parsed_message(Document.of(text, options), options)
    return [part.get_payload(decode=True) for part in message.walk()], warnings


def test_each_part_has_the_body_that_the_parser_would_give_it():
    chance = random.Random(1)
    mails = ["".join([chance.choice(HEADERS), *chance.choices(PIECES, k=chance.randrange(14))]) for _ in range(1500)]
    with patch.object(parsing._MimePart, "set_payload", Message.set_payload):
        expected = list(map(parsed, mails))
    assert list(map(parsed, mails)) == expected
