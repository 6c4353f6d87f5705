from datetime import date

from django.urls import path, register_converter

from basra_site.web.costly import costly
from basra_site.web.queues import BOARDS, is_post, served_by

from .views import board, day


class DateConverter:
    regex = r"\d{4}-\d{2}-\d{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return value.isoformat()


register_converter(DateConverter, "date")

urlpatterns = [
    path("daily/", served_by(BOARDS, is_post)(day.daily), name="daily"),
    path("daily/<date:day>/", costly(day.past_day), name="daily_day"),
    path("daily/<date:day>/<int:number>/", costly(board.board_page), name="daily_board"),
    path("daily/<date:day>/<int:number>/practise/", board.practise, name="daily_practise"),
    path("m/<slug:code>/board/", board.board_of_match, name="daily_of_match"),
]
