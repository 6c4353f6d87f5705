from . import about, players, review, rules, showing, tables

urlpatterns = [route for subject in (tables, players, review, showing, rules, about) for route in subject.urlpatterns]
