from django.contrib import admin

from games.features.clubs.admin import NameAdmin

from .models import Tournament

admin.site.register(Tournament, NameAdmin)
