"""Text in, the tokens of its one-time links out: links that sign in, confirm or unsubscribe when they are visited.

A word such as `reset` is not enough, since manuals use it too. It takes a token beside it.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from .._patterns import lazily_compiled


class Power(IntEnum):
    """What a token lets its holder do."""

    ACTS = 1  # unsubscribe, or count as the recipient's click
    ADMITS = 2  # confirm, join or sign in; but some such links are made to be published
    TAKES_OVER = 3  # an account


Token = tuple[int, int, Power]  # its start, its end and its power


class _Action(NamedTuple):
    power: Power
    is_only_for_tokens: bool  # only a parameter named like a token counts: a login page has others that look random


# Each is looked for at the start of a word, in a name that has been written as `reset-password`.
_ACTIONS = {
    r"(?:reset|recover|forgot|set|change|new)-?(?:pass|pwd)|pass(?:word|wd)s?-?(?:reset|recover)|passwordless"
    r"|magic-?(?:link|login)|(?:email|auto|one-?time)-?(?:login|sign-?in)": _Action(Power.TAKES_OVER, False),
    r"verif(?:y|ication)|confirm|activat(?:e|ion)|invit(?:e|ation)|unlock|reset|recover|opt-?in\b|magic$|otp\b"
    r"|e?mail(?:verif|confirm)": _Action(Power.ADMITS, False),
    r"log-?[io]n|sign-?(?:in|up)|^auth(?:enticate)?$|callback|sso\b|passwords?$|welcome$|join$"
    r"|(?:accept|approve|validate|redeem)\b": _Action(Power.ADMITS, True),
    r"unsub|opt-?out|disable-?email|(?:email|manage|subscription)-?pref|preferences?-?cent|manage-?subscription"
    r"|rsvp": _Action(Power.ACTS, False),
}
_ACTION_PATTERNS = [(lazily_compiled(rf"\b(?:{words})"), action) for words, action in _ACTIONS.items()]
_MAX_WORDS, _MAX_NAME = 4, 40  # more is the title of an article
_REACH = 3  # segments from an action to its token, as in `/user/reset/<id>/<time>/<token>`

# Services whose links name no action. Each has a literal that is quick to find, and the pattern from it to the token.
_SERVICES = [
    (Power.TAKES_OVER, "/reset/", r"[\w-]{1,48}/(?=[0-9a-z]{1,13}-[0-9a-f]{20})"),  # Django
    (Power.TAKES_OVER, "/wp-login.php?", r"(?:[^#]{0,200}&)?key="),
    (Power.TAKES_OVER, ".slack.com/z-app-", ""),
    (Power.ADMITS, ".okta.com/tokens/", ""),
    (Power.ADMITS, "/confirm_verification/", ""),  # GitHub
    (Power.ADMITS, "onetimesecret.com/", r"(?:secret|private)/"),
    (Power.ACTS, ".list-manage.com/", r"[^#]{0,300}[?&;]e="),  # Mailchimp
    (Power.ACTS, "mandrillapp.com/track/", r"(?:click/)?"),
    (Power.ACTS, "/click?upn=", ""),  # SendGrid
    (Power.ACTS, "/open?upn=", ""),
    (Power.ACTS, "/asm/?user_id=", ""),
    (Power.ACTS, "/e3t/Ctc/", r"(?:[^/]{1,9}/){0,2}"),  # HubSpot
    (Power.ACTS, "hubspotlinks.com/Ctc/", r"(?:[^/]{1,9}/){0,2}"),
    (Power.ACTS, "substack.com/redirect/", r"(?:\d/)?"),
    (Power.ACTS, "//email.", r"[\w.-]{1,200}/[cou]/(?=eJ)"),  # Mailgun
    (Power.ACTS, ".awstrack.me/", r"[A-Z]0/"),  # Amazon SES
    (Power.ACTS, ".pstmrk.it/", r"\w{1,4}/"),  # Postmark
]
_SERVICE_TOKEN = r"([\w%.~+=-]{6,}+)"
_PUBLISHED = lazily_compiled(r"//(?:www\.)?(?:coursera\.org|discord(?:app)?\.com)/(?:[\w/]*/)?(?:verify|invite)/")

_URL = lazily_compiled(
    r"""(?x) (?: // | (?= \? ) )                                  # of a relative link, only the query
        (?P<host> [^/?\#\s"'<>`]*+ )
        (?P<path> [^?\#\s"'<>`]*+ (?: \#!?/ [^?\#\s"'<>`]*+ )? )   # with the route of a single-page application
        (?P<query> [^\s"'<>`]*+ )"""
)
_SEGMENT = lazily_compiled(r"[^/#]+")
_PARAMETER = lazily_compiled(r"(?<=[?&#;])(?P<name>[\w.%\[\]-]{1,64}+)=(?P<value>[^&#]++)")
_NAMES_AN_ACTION = {"action", "mode", "type", "do", "op", "a", "cmd", "task"}
_NAMES_A_TOKEN = lazily_compiled(r"(?:.*-)?(?:token|ticket|key|hash|wpnonce|otp|jwt|secret)|code|signature|sig")
# These say what they are for, so they need no action beside them.
_NAMES_A_ONE_TIME_TOKEN = lazily_compiled(
    r"""(?x) (?P<takes_over> token-?hash | oob-?code | clerk-ticket | magic-?(?: link | token | code )
                           | (?: reset | recovery | login )-? (?: password-? )? (?: token | key | code | ticket ) )
           | t?otp (?: -?code )? | one-?time-? (?: token | code | password ) | adminhash | newuseremail
           | (?: .*- )? (?: verif(?:y|ication) | confirm(?:ation)? | activation | invit(?:e|ation) | unlock )
             -? (?: token | key | code | ticket | hash )"""
)
_NAMES_NO_PERSON = lazily_compiled(
    r"utm-.*|.*clid|ga|gl|hs[a-z]*|mc-.id|mkt-tok|ref(?:-.*)?|source|hl|lang|locale|view|v|version|tabs?|page|q|client-id"
    r"|state|next|continue|redirect.*|return.*"
)
_IN_A_REPOSITORY = {"blob", "tree", "raw", "commit", "commits", "compare", "blame", "archive", "releases", "assets"}
_FILE = lazily_compiled(r"(?i)\.(?:png|jpe?g|gif|svg|webp|ico|css|js|md|pdf|zip|gz|mp4)\Z")

_WORD = r"""(?: [A-Z]? [a-z]{2,23}+ (?! [a-z] ) | By | I[dns] | To | O[fn] | Up
              | [A-Z]{2,7} (?! [a-z] ) | [A-Z] (?= [A-Z] [a-z]{3} ) )   # as in `HTTPServer` and `OAuth`
"""
_WORDS = lazily_compiled(rf"(?x) (?:{_WORD})*+ \d{{0,4}}+ (?:{_WORD})*+ | \d+ | [A-Za-z]")
_HEX = lazily_compiled(r"(?i)(?=\d*[a-f])[0-9a-f]{16,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SHORTEST_OPAQUE, _SHORTEST_CODE = 12, 4
# A shortcut: every action and every name above contains one of these, and most links contain none.
_HINT = lazily_compiled(
    r"a(?:ccept|ctivat|pprove|uth)|c(?:allback|onfirm)|disable|hash|invit|join|log|magic|newuser|o(?:ne.?time|ob|pt|tp)"
    r"|p(?:ass|ref|wd)|r(?:ecover|edeem|eset|svp)|s(?:ign|so|ubscription)|ticket|un(?:lock|sub)|v(?:alidate|erif)"
    r"|welcome"
)


def one_time_tokens(text: str) -> Iterator[Token]:
    for url in _URL.finditer(text):
        if not _PUBLISHED.match(url[0]):
            yield from _of_services(url)
            if _HINT.search(url[0].lower()):
                yield from _beside_actions(url)


def _of_services(url: re.Match[str]) -> Iterator[Token]:
    written = url[0]
    for power, literal, lead in _SERVICES:
        if literal in written:
            pattern = re.compile(re.escape(literal) + lead + _SERVICE_TOKEN)
            yield from ((*match.span(1), power) for match in pattern.finditer(url.string, *url.span()))


def _beside_actions(url: re.Match[str]) -> Iterator[Token]:
    actions = list(map(_action_in, _SEGMENT.findall(url["path"])))
    if not any(actions) or _FILE.search(url["path"]):
        actions = []
    else:
        yield from _in_path(list(_SEGMENT.finditer(url.string, *url.span("path"))), actions)
    if url["query"]:
        parameters = list(_PARAMETER.finditer(url.string, *url.span("query")))
        actions += [_action_in(each["value"]) for each in parameters if each["name"].lower() in _NAMES_AN_ACTION]
        if url["host"].startswith(("unsub", "optout")):
            actions.append(_action_in("unsubscribe"))
        yield from _in_query(parameters, set(filter(None, actions)))


def _in_path(segments: list[re.Match[str]], actions: list[_Action | None]) -> Iterator[Token]:
    """`/confirm/<token>` and `/<token>/confirm`, but neither `/verify/commit/<hash>` nor `/<tenant>/login`."""
    for index, action in enumerate(actions):
        is_last = index == len(segments) - 1
        if not action or (is_last and action.is_only_for_tokens):
            continue
        near = segments[max(index - 2, 0) : index] if is_last else segments[index + 1 : index + 1 + _REACH]
        if _IN_A_REPOSITORY.isdisjoint(each[0] for each in near):
            for each in near[-1:] if is_last else near:
                if _is_opaque(each[0]) or (action.power is Power.ACTS and "@" in unquote(each[0])[1:]):
                    yield (*each.span(), action.power)


def _in_query(parameters: list[re.Match[str]], actions: set[_Action]) -> Iterator[Token]:
    for parameter in parameters:
        if power := _power_of(_as_words(parameter["name"]), unquote(parameter["value"]), actions):
            yield (*parameter.span("value"), power)


def _power_of(name: str, value: str, actions: set[_Action]) -> Power | None:
    if named := _NAMES_A_ONE_TIME_TOKEN.fullmatch(name):
        return (Power.TAKES_OVER if named["takes_over"] else Power.ADMITS) if _is_code(value) else None
    if actions and _NAMES_A_TOKEN.fullmatch(name) and _is_code(value):
        return max(action.power for action in actions)
    if name == "ticket":  # that of a bug tracker is a number, or like `DOCS-1234`
        return Power.ADMITS if _is_opaque(value) else None
    powers = {action.power for action in (*actions, _action_in(name)) if action and not action.is_only_for_tokens}
    if not powers or _NAMES_NO_PERSON.fullmatch(name):
        return None
    if _is_opaque(value):
        return min(max(powers), Power.ADMITS)  # it may only be an id
    return Power.ACTS if Power.ACTS in powers and ("@" in value or value.isdigit()) else None


@lru_cache(maxsize=4096)
def _action_in(name: str) -> _Action | None:
    if len(name) > _MAX_NAME or (words := _as_words(name)).count("-") >= _MAX_WORDS:
        return None
    return next((action for pattern, action in _ACTION_PATTERNS if pattern.search(words)), None)


@lru_cache(maxsize=1024)
def _as_words(name: str) -> str:
    """`resetPassword` and `reset_password` as `reset-password`."""
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", "-", name).strip("-").lower()


def _is_code(value: str) -> bool:
    return len(value) >= _SHORTEST_CODE and (any(map(str.isdigit, value)) or _is_opaque(value))


def _is_opaque(value: str) -> bool:
    """Made by a machine, unlike `reset-your-password-2026` or `GetUserById`."""
    if len(value) < _SHORTEST_OPAQUE or not value.isascii() or "//" in value[:8]:
        return False
    if _HEX.fullmatch(value):
        return True
    pieces = re.findall(r"[A-Za-z0-9]+", unquote(value))
    unreadable = sum(len(piece) for piece in pieces if not _WORDS.fullmatch(piece))
    return unreadable >= max(_SHORTEST_OPAQUE - 2, len(value) / 3)
