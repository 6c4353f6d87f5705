from . import about, players, review, rules, tables

urlpatterns = [route for subject in (tables, players, review, rules, about) for route in subject.urlpatterns]
