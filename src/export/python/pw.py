class PointWeighting:
    """PW. Holds ln(N w) for each point, so that no weight underflows."""

    def __init__(self, state, e, q):
        self.state, self.e, self.q = state, e, q

    def weights(self):
        return self.state.exp()

    def before_step(self, s):
        pass

    def after_step(self, s):
        is_easy = s <= self.e
        if is_easy.all() or not is_easy.any():
            return
        beta = 2 * tensor(is_easy) - 1
        alpha = self.q * (self.state[is_easy].logsumexp(0) - self.state[~is_easy].logsumexp(0))  # q ln((1 - rho) / rho)
        moved = self.state - alpha * beta
        self.state = moved - moved.logsumexp(0) + math.log(len(s))

    def even_out(self, count):
        self.state = tensor([0.0] * count)
