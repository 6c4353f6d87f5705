from . import players, records, tables

urlpatterns = [*tables.urlpatterns, *players.urlpatterns, *records.urlpatterns]
