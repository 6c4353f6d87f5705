from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def refuse(request: HttpRequest, explanation: str, status: int, back: str = "") -> HttpResponse:
    """A whole page that says why not."""
    return render(request, "site/problem.html", {"explanation": explanation, "back": back}, status=status)
