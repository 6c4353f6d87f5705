from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin


class AccountLanguageMiddleware(MiddlewareMixin):
    """Puts the account's language before the cookie's and the browser's, which LocaleMiddleware has read."""

    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated and request.user.language in dict(settings.LANGUAGES):
            translation.activate(request.user.language)
            request.LANGUAGE_CODE = request.user.language
