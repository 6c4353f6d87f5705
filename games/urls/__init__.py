from . import players, records, rules, tables

urlpatterns = [*tables.urlpatterns, *players.urlpatterns, *records.urlpatterns, *rules.urlpatterns]
