from selectolax.lexbor import LexborHTMLParser


def dom(response):
    assert response.status_code == 200
    return LexborHTMLParser(response.content.decode())
