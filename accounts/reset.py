from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.http import HttpRequest
from django.urls import reverse

from basra_site.web.addresses import public_address

from .models import User


def reset_link(request: HttpRequest, user: User) -> str:
    """A link that sets a new password. It expires when used, when its owner signs in, or after a day."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    path = reverse("account_reset_password_from_key", kwargs=key)
    # Mail requires PUBLIC_URL, so a forged Host header never reaches a player's inbox.
    return public_address(request, path)
