from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from .models import User


def reset_link(request: HttpRequest, user: User) -> str:
    """A link that sets a new password. It expires when used, when its owner signs in, or after a day."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    path = reverse("account_reset_password_from_key", kwargs=key)
    # Mail requires PUBLIC_URL, so a forged Host header never reaches a player's inbox.
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
