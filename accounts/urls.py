"""allauth's routes are listed one by one, so that only those with our own templates are served."""

from allauth.account import views as allauth
from django.urls import path, re_path

from basra_site.web.queues import WAITING, checks_passwords, is_post, served_by

from .guests import account_required
from .views import operator_link, own_account, passwords, sign_in

sends_mail = served_by(WAITING, is_post)

urlpatterns = [
    path("signup/", checks_passwords(sign_in.SignupView.as_view()), name="account_signup"),
    path("login/", checks_passwords(sign_in.LoginView.as_view()), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "password/change/",
        checks_passwords(account_required(passwords.ChangeView.as_view())),
        name="account_change_password",
    ),
    path("password/reset/", sends_mail(passwords.ResetRequestView.as_view()), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[0-9A-Za-z-]+)/$",
        checks_passwords(passwords.NewPasswordView.as_view()),
        name="account_reset_password_from_key",
    ),
    path("operator/", operator_link.accept, name="operator"),
    path("operator/key/<slug:key>/", operator_link.open_link, name="operator_link"),
    path("settings/", own_account.account_settings, name="account_settings"),
    path("email/", checks_passwords(own_account.change_email), name="account_email"),
    path("delete/", checks_passwords(own_account.delete), name="account_delete"),
    path("language/", own_account.set_language, name="set_language"),
    path("preference/", own_account.set_preference, name="set_preference"),
]
