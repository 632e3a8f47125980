class Attention:
    """Residual-based attention (RBA)."""

    def __init__(self, state):
        self.state = state

    def weights(self):
        return self.state**2

    def before_step(self, s):
        self.state = 0.999 * self.state + 0.001 * (s / s.max().clamp(min=1e-36)).sqrt()

    def after_step(self, s):
        pass

    def even_out(self, count):
        self.state = self.state.mean().repeat(count)
