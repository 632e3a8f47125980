def resample(term):
    """RAD: draws the points afresh from a pool eight times as large, with chances in proportion to |r| / mean|r| + 1."""
    count = len(term.points)
    term.redraw(8 * count)
    sizes = (term.residuals().detach() / term.scales).norm(dim=1)
    term.points = term.points[torch.multinomial(sizes / sizes.mean() + 1, count)]
    if term.weighting:
        term.weighting.even_out(count)
