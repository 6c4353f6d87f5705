from django.urls import include, path
from django.views.generic import TemplateView
from django.views.i18n import set_language

urlpatterns = [
    path("language/", set_language, name="set_language"),
    path("settings/", TemplateView.as_view(template_name="base.html"), name="account_settings"),
    path("preference/", TemplateView.as_view(template_name="base.html"), name="set_preference"),
    path("", include("allauth.account.urls")),
]
