"""The OpenAPI description. The tests check every answer against it."""

from typing import Any

from django.http import HttpRequest, JsonResponse

from games.engine.places import REASONS_TO_LEAVE
from games.engine.record import FORMAT, FORMAT_WITH_CHANGES, Mark
from games.models import Pool, Result
from games.naming import PRESET_NAMES

from .answers import MOST_ROWS, REQUESTS, USUAL_ROWS, as_json, endpoint
from .leaderboard import LONGEST_READING_MINUTES
from .players import TOTALS
from .records import NDJSON, STREAMS, STREAMS_PER_ADDRESS

Schema = dict[str, Any]


def _a(kind: str, description: str = "", *, null: bool = False, **more: Any) -> Schema:
    return {"type": [kind, "null"] if null else kind, **more} | ({"description": description} if description else {})


def _object(description: str = "", /, **properties: Any) -> Schema:
    """`optional` names the properties that may be absent."""
    optional = properties.pop("optional", "")
    required = [name for name in properties if name not in optional.split()]
    return _a("object", description, properties=properties, required=required)


def _list(items: Schema, description: str = "") -> Schema:
    return _a("array", description, items=items)


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _query(name: str, description: str, schema: Schema) -> Schema:
    return {"name": name, "in": "query", "description": description, "schema": schema}


_TEXT, _NUMBER, _FLAG, _TIME = _a("string"), _a("integer"), _a("boolean"), _a("string", format="date-time")
_POOL, _RESULT = _a("string", enum=Pool.values), _a("string", enum=Result.values)
_NEXT = _a("string", "The whole address of the next page, or null on the last.", null=True, format="uri")
_PLACE = _a("integer", "From 1. Null if the match was aborted.", null=True)
_POINTS = _a("integer", "The side's. Null in Daq Arba', and if the match was aborted.", null=True)
_RATING = {
    "rank": _a("integer", "Null for a player who is not ranked.", null=True),
    "rating": _NUMBER,
    "provisional": _FLAG,
    "matches": _a("integer", "The rated matches behind the rating."),
}

_SCHEMAS = {
    "Error": _object(error=_a("string", "The cause, in English.")),
    "Leaderboard": _object(
        pool=_POOL,
        players=_list(_object("Ranked players first, then unranked, then provisional.", name=_TEXT, **_RATING)),
        regulars=_list(_object(id=_TEXT, name=_TEXT, rating=_NUMBER), "The site's bots, on the house board only."),
        next=_NEXT,
    ),
    "Player": _object(
        name=_TEXT,
        url=_a("string", "The profile.", format="uri"),
        active=_a("boolean", "False if the account is deactivated."),
        ratings=_a(
            "object",
            "By pool. A pool is absent until a rated match in it.",
            propertyNames=_POOL,
            additionalProperties=_object(peak=_NUMBER, **_RATING),
        ),
        totals=_object("As on the profile. Void matches are left out.", **dict.fromkeys(TOTALS, _NUMBER)),
    ),
    "Rules": _object(
        optional="changes",
        preset=_TEXT,
        players=_NUMBER,
        teams=_FLAG,
        jokers=_NUMBER,
        target=_a("integer", "0 for one round."),
        changes=_a("object", "What the match plays differently from its preset."),
    ),
    "Side": _object(
        players=_list(
            _object(
                name=_TEXT,
                has_profile=_a("boolean", "False for a bot, a guest and a deleted account."),
                bot=_FLAG,
                left=_a("boolean", "Whether they resigned or ran out of time."),
            )
        ),
        points=_POINTS,
        place=_PLACE,
    ),
    "Match": _object(
        id=_a("string", "Its record is at /m/{id}/record.json."),
        url=_a("string", "The review.", format="uri"),
        ended_at=_TIME,
        result=_a("string", enum=[*Result.values, "void"]),
        place=_PLACE,
        points=_POINTS,
        basras=_POINTS,
        rounds=_a("integer", null=True),
        rated=_FLAG,
        rating_change=_a("integer", null=True),
        void=_a("boolean", "A void match counts for nothing, and its rating change was given back."),
        rules=_ref("Rules"),
        sides=_list(_ref("Side"), "The player's own first, then the others by place."),
    ),
    "Matches": _object(matches=_list(_ref("Match")), next=_NEXT),
    "Record": _object(
        "The same as /m/{id}/record.json.",
        optional="left unmarked_hints",
        format=_a("string", enum=[FORMAT, FORMAT_WITH_CHANGES]),
        rules=_ref("Rules"),
        players=_list(_TEXT, "In seat order."),
        ended_at=_TIME,
        result=_object(optional="places points aborted", places=_list(_NUMBER), points=_list(_NUMBER), aborted=_FLAG),
        unmarked_hints=_FLAG,
        shuffle=_object(commitment=_TEXT, secret=_TEXT, seeds=_list(_TEXT)),
        rounds=_list(
            _object(
                optional="moves flips made_by",
                deck=_TEXT,
                moves=_list(_TEXT),
                flips=_a("integer", "In Daq Arba', in place of moves."),
                made_by=_a("object", additionalProperties=_a("string", enum=list(Mark))),
            )
        ),
        left=_list(
            _object(
                optional="concedes",
                seat=_NUMBER,
                ply=_NUMBER,
                why=_a("string", enum=sorted(REASONS_TO_LEAVE)),
                concedes=_FLAG,
            )
        ),
    ),
}

_NAME = {"name": "name", "in": "path", "required": True, "description": "Percent-encoded as UTF-8.", "schema": _TEXT}
_LIMIT = _query("limit", "Rows on a page.", _a("integer", minimum=1, maximum=MOST_ROWS, default=USUAL_ROWS))
_CURSOR = _query("cursor", "Where to go on. `next` carries it, and the whole of `next` is accepted here too.", _TEXT)
_FILTERS = [
    _query("result", "The player's result.", _RESULT),
    _query("preset", "The rules.", _a("string", enum=list(PRESET_NAMES))),
    _query("opponent", "An opponent's name, or part of it.", _TEXT),
    _query("partner", "A partner's name, or part of it.", _TEXT),
    _query("since", "The first day, in the site's time zone.", _a("string", format="date")),
    _query("until", "The last day, in the site's time zone.", _a("string", format="date")),
    _query("min_basras", "The fewest basras of the player's side.", _a("integer", minimum=0, maximum=999)),
    _query("rated", "Only rated matches, or only unrated ones.", _FLAG),
]

_ERRORS = {
    "400": "A parameter has a bad value.",
    "404": "No player has this name.",
    "429": "Over a limit.",
    "503": "The site is too busy, or cannot reach its database.",
}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": _NUMBER}}


def _answer(description: str, schema: Schema, media_type: str = "application/json") -> Schema:
    return {"description": description, "content": {media_type: {"schema": schema}}}


def _get(name: str, summary: str, answer: Schema, *parameters: Schema) -> Schema:
    errors = {
        status: _answer(cause, _ref("Error")) | ({"headers": _RETRY_AFTER} if status in ("429", "503") else {})
        for status, cause in _ERRORS.items()
        if status != "404" or _NAME in parameters
    }
    responses = {"200": answer, **errors}
    return {"get": {"operationId": name, "summary": summary, "parameters": list(parameters), "responses": responses}}


DESCRIPTION = {
    "openapi": "3.1.0",
    "info": {
        "title": "Basra",
        "version": "1",
        "description": (
            "It only reads, needs no sign-in, allows any origin, and shows what a signed-out visitor could see."
            f" An address may make {REQUESTS.most} requests in {REQUESTS.seconds} seconds, and read"
            f" {STREAMS_PER_ADDRESS} streams at once. A server process sends {STREAMS} streams at once."
            " Beyond these limits the answer is 429, with Retry-After. Later versions may add keys."
        ),
    },
    "servers": [{"url": "/"}],
    "security": [],
    "paths": {
        "/api/leaderboard": _get(
            "getLeaderboard",
            "A pool's all-time leaderboard",
            _answer(
                "Every page shows the board as it stood at the first."
                f" The rest must be read within {LONGEST_READING_MINUTES} minutes.",
                _ref("Leaderboard"),
            ),
            _query("pool", "The kind of match.", _POOL | {"default": Pool.DUEL}),
            _LIMIT,
            _CURSOR,
        ),
        "/api/players/{name}": _get(
            "getPlayer", "A player's ratings and totals", _answer("The player.", _ref("Player")), _NAME
        ),
        "/api/players/{name}/matches": _get(
            "listMatches",
            "A player's ended matches",
            _answer("The newest first.", _ref("Matches")),
            _NAME,
            *_FILTERS,
            _LIMIT,
            _CURSOR,
        ),
        "/api/players/{name}/records.ndjson": _get(
            "streamRecords",
            "The records of all those matches",
            _answer("A stream of one record a line, the newest first. The schema is a line's.", _ref("Record"), NDJSON),
            _NAME,
            *_FILTERS,
            _CURSOR,
        ),
    },
    "components": {"schemas": _SCHEMAS},
}


@endpoint
def openapi(request: HttpRequest) -> JsonResponse:
    return as_json(DESCRIPTION)
