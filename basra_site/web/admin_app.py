from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "basra_site.web.admin_site.AdminSite"
