"""Reading the review's pages."""

from selectolax.lexbor import LexborHTMLParser


def review(client, match, query="", **headers):
    response = client.get(f"/m/{match.code}/review/{query}", headers=headers)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def cards(page, selector):
    return tuple(card.attributes["data-card"] for card in page.css(f"{selector} [data-card]"))


def words(page, selector):
    return " ".join(page.css_first(selector).text().split())
