format: pinn-playground lesson
version: 1
title: Mini-batches and ten dimensions
summary: Where no grid fits, DGM draws fresh points at every step.
steps:
  - title: Fixed points against fresh ones
    text: |
      A grid with ten nodes a side has $10^{10}$ points in ten dimensions. Any set that we can afford is very sparse there, and a network can learn it by heart.

      Run A keeps 64 points for each term. Run B, the Deep Galerkin Method, draws 64 new ones at every step, for the same work. A has the lower loss, and B the lower error.
    experiment: problem=poisson-10d&1.method=pinn&2.method=dgm&points=64&conditionPoints=64&batch=64&steps=3000&decaySteps=3000
    watch: [equation, fields, curves]
    layers: [prediction, reference, error]
    controls: [points, conditionPoints]
    predict: Will A close the gap with sixteen times the boundary points?
    try: conditionPoints=1024
    answer: Most of it. A's error falls several times over, because the boundary values were what it had learnt by heart.
    claims:
      - A.loss < B.loss
      - B.nrmse < 0.3 * A.nrmse
      - try.A.nrmse < 0.3 * A.nrmse
  - title: The price is noise
    text: |
      Each batch gives only an estimate of the loss and its gradient, whose noise falls as $1/\sqrt{\text{batch}}$. That is why DGM's loss curve is a band and not a line.
    experiment: problem=poisson-10d&1.method=dgm&batch=256&steps=2000&decaySteps=2000
    watch: [fields, curves]
    layers: [prediction, reference, error]
    controls: [batch]
    predict: What happens to the band, and to the error, with batches of 4?
    try: batch=4
    answer: The band is much wider, and the same number of steps ends at several times the error. Each step was far cheaper, though.
    claims:
      - try.A.fluctuation > 1.5 * A.fluctuation
      - try.A.nrmse > 2 * A.nrmse
