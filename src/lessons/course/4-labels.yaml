format: pinn-playground lesson
version: 1
title: A few labelled samples
summary: Ten true values rescue Heat. Does it take a discriminator?
steps:
  - title: Samples as one more term
    text: |
      Heat's loss does not determine its solution. Run B is also shown $J = 10$ true values, the yellow dots, and adds their misfit to its loss:

      $$L_T = \frac{1}{J} \sum_j \big(G(x_j) - u_j\big)^2$$

      Its error ends many times below that of run A.
    experiment: problem=heat&1.method=pinn&2.method=pinn+data&points=512&steps=2000&decaySteps=2000
    watch: [fields, curves]
    layers: [prediction, reference, error]
    controls: [labels]
    predict: Will a single sample do as well as ten?
    try: labels=1
    answer: No. One value pins the solution near one place, and leaves the rest free. Click on a field of run B to add samples where its error is largest.
    claims:
      - B.nrmse < 0.2 * A.nrmse
      - try.B.nrmse > 3 * B.nrmse
  - title: Samples through a discriminator
    text: |
      GA-PINN shows the same samples to a discriminator $D$, which learns to tell $(x_j, u_j)$ from $(x_j, G(x_j))$. The generator then takes an extra step on

      $$L_G = L_T + \operatorname{mean} \big(1 - D(x_j, G(x_j))\big).$$

      Note that $L_G$ contains $L_T$. Both ways of using the samples beat run A by far.
    experiment: problem=heat&1.method=pinn&2.method=pinn+data&3.method=ga-pinn&points=512&steps=2000&decaySteps=2000
    watch: [curves, scoreboard, adversary]
    controls: [labelNoise]
    predict: Does the discriminator protect against bad data? Add 20% noise to the samples.
    try: labelNoise=0.2
    answer: No. Both methods fit the noise, and both errors grow several times. The Results page compares the two on all six problems.
    claims:
      - B.nrmse < 0.2 * A.nrmse
      - C.nrmse < 0.2 * A.nrmse
      - try.B.nrmse > 3 * B.nrmse
      - try.C.nrmse > 3 * C.nrmse
