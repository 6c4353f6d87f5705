from . import about, lobby, players, review, rules, showing, table

_SUBJECTS = (lobby, table, players, review, showing, rules, about)
urlpatterns = [route for subject in _SUBJECTS for route in subject.urlpatterns]
