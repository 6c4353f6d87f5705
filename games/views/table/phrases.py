"""The set phrases and reactions that stand in for free chat."""

from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": pgettext_lazy("phrase", "Hello!"),
    "luck": pgettext_lazy("phrase", "Good luck"),
    "nice": pgettext_lazy("phrase", "Well played"),
    "oops": pgettext_lazy("phrase", "Oh no!"),
    "moment": pgettext_lazy("phrase", "One moment"),
    "tea": pgettext_lazy("phrase", "The tea is on me"),
    "thanks": pgettext_lazy("phrase", "Thanks"),
    "good_game": pgettext_lazy("phrase", "Good game"),
    "laugh": "😄",
    "clap": "👏",
    "think": "🤔",
    "coffee": "☕",
}
