"""Discord's limits on a message, which discord.py does not check."""

TEXT_BOX = 4


def embed_length(embed):
    fields = [text for field in embed.get("fields", []) for text in (field["name"], field["value"])]
    texts = (embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text"), *fields)
    return sum(len(text or "") for text in texts)


def check_message(body):
    assert len(body.get("content") or "") <= 2000
    embeds = body.get("embeds") or []
    assert len(embeds) <= 10
    assert sum(map(embed_length, embeds)) <= 6000
    for embed in embeds:
        assert embed_length(embed) or embed.get("image")
        assert len(embed.get("title") or "") <= 256
        assert len(embed.get("description") or "") <= 4096
        assert len(embed.get("fields", [])) <= 25
        assert all(len(field["name"]) <= 256 and len(field["value"]) <= 1024 for field in embed.get("fields", []))
    rows = [row["components"] for row in body.get("components") or [] if "components" in row]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 5 for row in rows)
    controls = [each for row in rows for each in row]
    assert len({each["custom_id"] for each in controls}) == len(controls)
    for control in controls:
        assert len(control["custom_id"]) <= 100
        assert len(control.get("label") or "") <= 80
        options = control.get("options", [])
        assert len({each["value"] for each in options}) == len(options) <= 25
        assert all(len(each.get(part) or "") <= 100 for each in options for part in ("label", "value", "description"))
    boxes = [each.get("component", each) for each in (*(body.get("components") or []), *controls)]
    assert all(1 <= each["max_length"] <= 4000 for each in boxes if each["type"] == TEXT_BOX)
    choices = body.get("choices", [])
    assert len(choices) <= 25
    assert all(1 <= len(each["name"]) <= 100 and len(each["value"]) <= 100 for each in choices)
    assert len(body.get("nonce") or "") <= 25
    assert not (body.get("allowed_mentions") or {}).get("parse")
