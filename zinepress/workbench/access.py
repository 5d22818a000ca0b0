"""Keeping everyone but the editor out of the workbench."""

import secrets
from http import HTTPStatus
from urllib.parse import urlencode

from flask import Flask, Response, abort, redirect, request, session
from flask.typing import ResponseReturnValue

_KEY_ARGUMENT = "key"
_TOKEN_FIELD = "_token"
# Our pages have no inline script, so nothing that was typed or imported can run as one.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
UNTRUSTED_POLICY = (
    "sandbox allow-same-origin allow-popups allow-popups-to-escape-sandbox; default-src 'none'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data:; font-src 'self'; "
    "form-action 'none'; frame-ancestors 'self'"
)
"""The Content-Security-Policy of whatever a desk's own templates or files have made."""
_NO_KEY = (
    "To open the workbench, use the whole address that zinepress printed when it started. "
    "It is new each time. Whatever you had typed in a form will be there again."
)


def new_key() -> str:
    return secrets.token_urlsafe(24)


def keyed_address(url: str, key: str) -> str:
    return f"{url}?{urlencode({_KEY_ARGUMENT: key})}"


def form_token() -> str:
    token: str = session["token"]
    return token


def guard(app: Flask, port: int, key: str) -> None:
    app.secret_key = secrets.token_bytes()
    # Cookies take no account of ports, and two desks may be open at once.
    app.config.update(SESSION_COOKIE_NAME=f"zinepress-{port}", SESSION_COOKIE_SAMESITE="Lax")

    @app.before_request
    def require_key() -> ResponseReturnValue | None:
        if request.method == "GET" and _is_same(request.args.get(_KEY_ARGUMENT, ""), key):
            session.setdefault("token", secrets.token_urlsafe())
            # So that the key stays in no history or bookmark.
            rest = [pair for pair in request.args.items(multi=True) if pair[0] != _KEY_ARGUMENT]
            return redirect(f"{request.base_url}?{urlencode(rest)}".removesuffix("?"))
        if "token" not in session:
            abort(HTTPStatus.FORBIDDEN, _NO_KEY)
        return None

    app.before_request(_require_our_form)
    app.after_request(with_safe_headers)


def _require_our_form() -> None:
    if request.method in ("GET", "HEAD"):
        return
    is_from_elsewhere = request.origin not in (None, request.host_url.removesuffix("/"))
    if is_from_elsewhere or not _is_same(request.form.get(_TOKEN_FIELD, ""), form_token()):
        message = "This form is from an older page or another site, so nothing was changed."
        abort(HTTPStatus.FORBIDDEN, f"{message} Go back, load the page again, and try once more.")


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def with_safe_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    # The policy would stop a browser's own PDF viewer.
    if response.mimetype != "application/pdf":
        response.headers.setdefault("Content-Security-Policy", _POLICY)
    return response
