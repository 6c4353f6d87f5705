"""What the patches, and `web/rows.py`, rely on in other packages. If any of it changes, the site does not start.

Otherwise an override that is no longer called would silently take a limit or a lock with it.
"""

import inspect
import pkgutil
import sys
from importlib.metadata import version
from types import CodeType
from typing import NamedTuple


class Reliance(NamedTuple):
    """A function that must exist. Both lists are separated by spaces."""

    path: str
    # Its first parameters. Any more must be optional.
    takes: str = ""
    # Attributes, globals or strings in its code.
    uses: str = ""


_WRAPPER = "django.db.backends.sqlite3.base:DatabaseWrapper"
_HANDLER = "django.core.handlers.asgi:ASGIHandler"
_SOCKET = "autobahn.websocket.protocol:WebSocketProtocol"
_DEFLATE = "autobahn.websocket.compress_deflate:PerMessageDeflate"

RELIANCES = (
    # daphne.py
    Reliance("daphne.http_protocol:HTTPFactory.buildProtocol", "self addr", "WebRequest"),
    Reliance("daphne.http_protocol:WebRequest.process", "self", "requestHeaders content"),
    Reliance("daphne.http_protocol:WebRequest.handle_reply", "self message", "_response_started finish"),
    Reliance("daphne.http_protocol:WebRequest.handle_exception", "self exception"),
    Reliance("daphne.server:Server.create_application", "self protocol scope"),
    Reliance("daphne.server:Server.run", "self", "kill_all_applications listen_error abort_start"),
    Reliance("daphne.server:Server.kill_all_applications", "self", "connections application_instance"),
    Reliance("daphne.server:Server.log_action", "self protocol action details", "action_logger"),
    Reliance("daphne.server:Server.listen_error", "self failure"),
    Reliance("daphne.server:Server.listen_success", "self port", "listening_addresses"),
    Reliance("twisted.internet.base:ReactorBase.runUntilCurrent", "self", "seconds"),
    Reliance("twisted.protocols.policies:TimeoutMixin.resetTimeout", "self", "timeOut"),
    Reliance("twisted.web.http:Request.gotLength", "self length", "content"),
    Reliance("twisted.web.http:Request.handleContentChunk", "self data", "content"),
    Reliance("twisted.web.http:Request.requestReceived", "self command path version", "_parsePOSTFormSubmission"),
    Reliance("twisted.internet.tcp:Server.writeSomeData", "self data", "send"),
    Reliance("twisted.internet.tcp:Port.doRead", "self", "numberAccepts"),
    # stopping.py
    Reliance("daphne.server:Server.protocol_disconnected", "self protocol", "connections disconnected"),
    Reliance("twisted.internet.tcp:Port.startListening", "self", "_shouldShutdown backlog socket"),
    Reliance("twisted.web.http:HTTPChannel.requestDone", "self request", "persistent"),
    Reliance(f"{_SOCKET}.sendCloseFrame", "self code"),
    # websocket.py
    Reliance("daphne.server:Server.handle_reply", "self protocol message", "handle_reply"),
    Reliance("daphne.ws_protocol:WebSocketFactory.protocol.onOpen", "self"),
    Reliance("daphne.ws_protocol:WebSocketProtocol.handle_reply", "self message"),
    Reliance("daphne.ws_protocol:WebSocketProtocol.onMessage", "self payload isBinary", "application_queue"),
    Reliance("daphne.ws_protocol:WebSocketProtocol.onClose", "self wasClean code reason"),
    Reliance(f"{_SOCKET}.sendFrame", "self opcode payload fin rsv", "sendData"),
    Reliance(f"{_SOCKET}.onPong", "self payload"),
    Reliance(f"{_SOCKET}.sendData", "self data sync chopsize"),
    Reliance(f"{_SOCKET}.dropConnection", "self abort", "state"),
    Reliance(f"{_SOCKET}.onMessageFrameBegin", "self length"),
    Reliance(f"{_SOCKET}.onFrameData", "self payload", "_perMessageCompress PayloadExceededError"),
    Reliance(f"{_DEFLATE}.start_compress_message", "self", "server_no_context_takeover server_max_window_bits"),
    Reliance(f"{_DEFLATE}.decompress_message_data", "self data", "_decompressor max_message_size"),
    # consumer.py
    Reliance("channels.consumer:AsyncConsumer.__call__", "self scope receive send", "scope base_send"),
    Reliance("channels.consumer:AsyncConsumer.send", "self message", "base_send"),
    # handler.py
    Reliance(f"{_HANDLER}.__call__", "self scope receive send"),
    Reliance(f"{_HANDLER}.load_middleware", "self is_async"),
    Reliance(f"{_HANDLER}.read_body", "self receive", "RequestAborted"),
    Reliance(f"{_HANDLER}.create_request", "self scope body_file"),
    Reliance(f"{_HANDLER}.get_response", "self request"),
    Reliance(f"{_HANDLER}.send_response", "self response send"),
    Reliance("django.core.handlers.asgi:get_script_prefix", "scope"),
    # csrf_token.py
    Reliance("django.template.defaulttags:CsrfTokenNode.render", "self context", "csrf_token"),
    # sqlite3/ and rows.py
    Reliance("django.db.transaction:Atomic.__enter__", "self", "set_autocommit in_atomic_block"),
    Reliance("django.db.transaction:Atomic.__exit__", "self exc_type exc_value traceback", "set_autocommit"),
    Reliance(
        f"{_WRAPPER}.set_autocommit",
        "self autocommit force_begin_transaction_with_broken_autocommit",
        "run_and_clear_commit_hooks",
    ),
    Reliance(
        "django.db.models.sql.compiler:SQLInsertCompiler.execute_sql",
        "self returning_fields",
        "can_return_rows_from_bulk_insert last_insert_id",
    ),
    Reliance(f"{_WRAPPER}._cursor", "self name", "ensure_connection wrap_database_errors"),
    Reliance(f"{_WRAPPER}._prepare_cursor", "self cursor", "queries_logged"),
)


def _words_in(code: CodeType) -> set[object]:
    inner = [_words_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return {*code.co_names, *code.co_consts}.union(*inner)


def _change_in(reliance: Reliance) -> str:
    try:
        function = inspect.unwrap(pkgutil.resolve_name(reliance.path))
        parameters, words = list(inspect.signature(function).parameters.values()), _words_in(function.__code__)
    except (ImportError, AttributeError, TypeError):
        return "is gone"
    takes = reliance.takes.split()
    known, added = parameters[: len(takes)], parameters[len(takes) :]
    if [one.name for one in known] != takes or any(one.default is one.empty for one in added):
        return f"no longer takes ({', '.join(takes)})"
    return next((f"no longer uses {word}" for word in reliance.uses.split() if word not in words), "")


def exit_if_changed() -> None:
    for reliance in RELIANCES:
        if change := _change_in(reliance):
            package, thing = reliance.path.partition(".")[0], reliance.path.replace(":", ".")
            sys.exit(
                f"error: Basra patches {package}, and in {package} {version(package)}, {thing} {change};"
                " install the versions in requirements/run.txt"
            )
