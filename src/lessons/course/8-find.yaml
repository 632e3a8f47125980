format: pinn-playground lesson
version: 1
title: Finding a constant from data
summary: An inverse problem takes one more line, and a few measurements.
steps:
  - title: A constant is one more weight
    text: |
      Suppose that the mass in

      $$u_{tt} - u_{xx} + M u = 0$$

      is not known, but ten values of $u$ have been measured. Training moves $M$ along with the network, from the guess 1. Only $M = 4$ fits both the equation and the samples: watch its trace get there.
    experiment: problem=find-the-mass&depth=3&points=600&conditionPoints=100&steps=100
    watch: [equation, fields, curves]
    layers: [prediction, reference, error]
    controls: [labels]
    predict: Take the samples away. Will the loss still get small? Will $M$ still reach 4?
    try: method=pinn
    answer: The loss gets small, and $M$ ends wherever it happens to drift. Every mass has a solution, so without data the loss cannot choose.
    claims:
      - A.found.M > 3.98
      - A.found.M < 4.02
      - try.A.loss < 1e-3
      - try.A.nrmse > 10 * A.nrmse
  - title: A bad guess, and noisy data
    text: |
      Here a substance decays as $c_t = -k c$. The true rate is $0.0002$ and the guess is 1, which is 5,000 times too large. The constant is stored as $|\text{guess}| \sinh \theta$, and the terms are scaled, so it can travel that far.
    pde: |
      title Slow decay
      domain t in [0, 10000]
      unknown c
      find k = 1
      equation c_t = -k*c
      at t = 0: c = 5
      exact k = 0.0002
      exact c = 5*exp(-k*t)
    experiment: depth=2&points=200&labels=20&steps=150
    watch: [equation, fields, curves]
    layers: [prediction, error]
    controls: [labelNoise, labels]
    predict: Real measurements are noisy. How far off will $k$ be with 5% noise on the samples?
    try: labelNoise=0.05
    answer: The error grows, but $k$ stays within a fifth of the truth. The equation allows only one family of curves, so the noise is averaged over all twenty samples.
    claims:
      - A.found.k > 0.000198
      - A.found.k < 0.000202
      - try.A.nrmse > A.nrmse
      - try.A.found.k > 0.00016
      - try.A.found.k < 0.00024
