from selectolax.lexbor import LexborHTMLParser

HTMX = {"HX-Request": "true"}


def page(client, address, **headers):
    response = client.get(address, headers=headers)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def answer(client, address, **data):
    response = client.post(address, data, headers=HTMX)
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def outcome(answered):
    return answered.css_first("[data-outcome]").attributes["data-outcome"]


def frames(answered):
    return [LexborHTMLParser(each.attributes["data-frame"]) for each in answered.css("[data-frame]")]
