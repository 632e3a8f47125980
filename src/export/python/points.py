def inside(x):
    """Which points the shapes leave."""
    kept = torch.ones(len(x), dtype=torch.bool, device=DEVICE)
    for shape in SHAPES:
        a, b = x[:, PLANE].T
        if "radius" in shape:
            within = torch.hypot(a - shape["centre"][0], b - shape["centre"][1]) < shape["radius"]
        else:
            within, corners = torch.zeros_like(kept), shape["vertices"]
            for (a0, b0), (a1, b1) in zip(corners, corners[1:] + corners[:1]):
                within ^= ((b0 > b) != (b1 > b)) & (a < a0 + (b - b0) / (b1 - b0) * (a1 - a0))
        kept &= within == shape["keep"]
    return kept


def fill(patch, count):
    """Uniform points on a flat patch, or on a wall that follows a line or an arc, each with its outward normal."""
    x = tensor(LOWER) + (tensor(UPPER) - tensor(LOWER)) * tensor(torch.rand(count, len(LOWER)))
    normal = torch.zeros_like(x)
    if curve := patch.get("curve"):
        start, end = tensor(curve["from"]), tensor(curve["to"])
        along = start + (end - start) * tensor(torch.rand(count, 1))
        if "radius" in curve:
            outward = torch.cat([along.cos(), along.sin()], dim=1)
            x[:, PLANE] = tensor(curve["centre"]) + curve["radius"] * outward
            normal[:, PLANE] = outward * (end - start).sign()
        else:
            x[:, PLANE] = along
            normal[:, PLANE] = (end - start).flip(0) * tensor([1, -1]) / (end - start).norm()
    else:
        while (outside := ~inside(x)).any():
            x[outside] = tensor(LOWER) + (tensor(UPPER) - tensor(LOWER)) * tensor(torch.rand(x[outside].shape))
    if held := patch.get("held"):
        x[:, held["axis"]] = held["value"]
        normal.zero_()[:, held["axis"]] = patch.get("outward", 0)
    return torch.cat([x, normal], dim=1)


def draw(region, count):
    chosen = torch.multinomial(tensor([patch["measure"] for patch in region]), count, replacement=True)
    return torch.cat([fill(patch, int((chosen == index).sum())) for index, patch in enumerate(region)])
