format: pinn-playground lesson
version: 1
title: Why the optimiser matters
summary: The same network and points, and errors that differ tenfold and more.
steps:
  - title: A narrow valley
    text: |
      Derivatives in the loss stretch some directions of weight space far more than others. Adam rescales each weight alone:

      $$\theta \leftarrow \theta - \eta \, m / \sqrt{v}$$

      SOAP does the same in a rotated basis that follows the valley. Both runs have the same network, points, rate and iterations, and SOAP ends several times closer.
    experiment: problem=helmholtz&1.optimizer=adam&2.optimizer=soap&depth=3&width=16&points=600&steps=2000&decaySteps=2000
    watch: [fields, curves]
    layers: [prediction, error]
    predict: Can Adam catch up with a network twice as wide?
    try: 1.width=32
    answer: No. The small network could already hold the solution. Finding it was the hard part.
    claims:
      - B.nrmse < 0.25 * A.nrmse
      - try.B.nrmse < 0.3 * try.A.nrmse
  - title: Solving for the step
    text: |
      The loss is a sum of squares, so with the Jacobian $J$ of the residuals one can solve for the best step outright:

      $$(J^\top J + \mu I)\, \delta = -J^\top r$$

      This is Gauss–Newton. A step costs dozens of Adam's, but 60 of them beat Adam's 2,000 more than tenfold.
    experiment: problem=helmholtz&1.optimizer=adam&2.optimizer=gauss-newton&2.steps=60&depth=3&width=16&points=600&steps=2000&decaySteps=2000
    watch: [fields, curves, scoreboard]
    layers: [prediction, error]
    predict: Give Adam five times the iterations. Is that enough?
    try: steps=10000&decaySteps=10000
    answer: No, it is still behind. Before you change the method or the network, try the optimiser. Gauss–Newton's limit is size, since its matrix has a row for each weight.
    claims:
      - B.nrmse < 0.1 * A.nrmse
      - try.B.nrmse < try.A.nrmse
