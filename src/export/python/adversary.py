def probability(values):
    """D at the labelled points, with these values of the unknowns."""
    position = (LABELS.points - tensor(INPUT_SHIFT)) / tensor(INPUT_SIZE)
    scaled = (values - tensor(OUTPUT_SHIFT)) / tensor(OUTPUT_SIZE)
    return torch.sigmoid(discriminator(torch.cat([position, scaled], dim=1)))


def adversarial_steps(decay):
    """A step of D on L_D, then a step of G on L_G against the updated D. G's two steps share one optimiser."""
    generated = predict(LABELS.points).detach()
    real = torch.where(LABELS.given, LABELS.values, generated)
    descend([D_OPTIMISER], (1 - probability(real) + probability(generated)).mean(), DISCRIMINATOR_RATE * decay)
    generator_loss = (LABELS.rows() ** 2).sum() + (1 - probability(predict(LABELS.points))).mean()
    descend(OPTIMISERS[:1], generator_loss, GENERATOR_RATE * decay)
