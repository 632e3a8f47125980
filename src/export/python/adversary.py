def verdict(values):
    """D at the labelled points, with these values of the unknowns."""
    scaled = (values - tensor(OUTPUT_SHIFT)) / tensor(OUTPUT_SIZE)
    return torch.sigmoid(forward(D, torch.cat([scaled_inputs(LABELS.points), scaled], dim=1), torch.tanh))


def adversarial_steps(decay):
    """A step of D on L_D, then a step of G on L_G against the updated D. G's two steps share one optimiser."""
    generated = predict(LABELS.points).detach()
    real = torch.where(LABELS.given, LABELS.values, generated)
    descend([D_OPTIMISER], (1 - verdict(real) + verdict(generated)).mean(), DISCRIMINATOR_RATE * decay)
    generator_loss = (LABELS.rows() ** 2).sum() + (1 - verdict(predict(LABELS.points))).mean()
    descend(OPTIMISERS[:1], generator_loss, GENERATOR_RATE * decay)
