format: pinn-playground lesson
version: 1
title: Is the difference real?
summary: One seed is an anecdote. Sweeps give error bars.
steps:
  - title: The same settings, twelve times
    text: |
      The seed fixes the initial weights and the points. This sweep trains one and the same experiment on twelve seeds. The band shows how far the runs scatter:

      $$\max_{\text{seeds}} \text{NRMSE} > 2 \min_{\text{seeds}} \text{NRMSE}$$

      Any two of these runs would look like a win for one "method" over another.
    experiment: problem=poisson&optimizer=adam&rate=0.005&depth=2&width=16&points=200&conditionPoints=64&steps=1500&seeds=12
    predict: Will the scatter go away if each run trains twice as long?
    try: steps=3000
    answer: The errors fall, but the worst is still well above the best. Scatter is measured, not trained away.
    claims:
      - A.spread > 2
      - try.A.nrmse < A.nrmse
      - try.A.spread > 1.5
  - title: Pairs and intervals
    text: |
      To compare two settings, train both on the same seeds, and take the ratio of their errors within each pair. From the mean $m$ and the deviation $s$ of the $n$ log ratios, the 95% interval is

      $$\exp\left(m \pm t_{n-1} \frac{s}{\sqrt{n}}\right).$$

      A verdict needs the whole interval on one side of 1. Here the widths are 16 and 17, and the interval is wide beside any effect of one more neuron.
    experiment: problem=poisson&optimizer=adam&rate=0.005&depth=2&width=16&points=200&conditionPoints=64&steps=1500&vary=width=16,17&seeds=8
    predict: Are eight seeds enough to tell Adam from SOAP?
    try: vary=optimizer=adam,soap
    answer: Yes. The whole interval lies below 1, and the verdict is "better". A large effect needs few seeds, and a small one very many.
    claims:
      - B.high > 1.3 * B.low
      - try.B.high < 1
