"""Which page of a long list a request asks for, and the way to its other pages."""

from urllib.parse import urlencode

from flask import request


def asked_page() -> int:
    return max(request.args.get("page", 1, type=int), 1)


def with_page(number: int) -> str:
    return f"{request.path}?{urlencode(request.args.to_dict() | {'page': number})}"
