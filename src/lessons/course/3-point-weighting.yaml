format: pinn-playground lesson
version: 1
title: Point weighting
summary: Easy and hard points, the two stages, and what e and q do.
steps:
  - title: Easy points first, hard points later
    text: |
      PW gives each point a weight $\omega_n$. A point is easy to learn (EL) if $r_n^2 \le e$, and hard (HL) otherwise. With $\rho$ the total weight of the HL points, each step does

      $$\alpha = q \ln \frac{1 - \rho}{\rho}, \quad \omega_n \leftarrow \omega_n \exp(\mp \alpha)$$

      with the minus for EL points. This run stops early, in stage one: $\rho > 0.5$, so $\alpha < 0$ and the EL points gain weight.
    experiment: problem=helmholtz&1.method=pinn+pw&weightedTerms=equation&points=600&e=0.00001&q=0.001&steps=300&decaySteps=2500
    watch: [weighting]
    controls: [steps]
    predict: As training goes on, more points become easy. Where will $\rho$ end, and which points will gain weight then?
    try: steps=2500
    answer: Below 0.5, in stage two. There $\alpha > 0$, and weight moves to the points that are still hard.
    claims:
      - A.rho > 0.5
      - try.A.rho < 0.5
      - try.A.rho > 0
  - title: The level e
    text: |
      The level $e$ draws the line between the classes. Weight moves only while there are points on both sides of it, so $e$ must lie among the squared residuals that training passes through. Here it does: compare the weights of the plain run A with those of B.
    experiment: problem=helmholtz&weightedTerms=equation&optimizer=adam&rate=0.01&decay=30&decaySteps=2000&points=600&e=0.001&q=0.003&steps=2000
    watch: [fields, curves]
    layers: [prediction, error, weights]
    controls: [e]
    predict: What does PW do when $e = 10^6$, far above every residual?
    try: e=1e6
    answer: Nothing. Every point is easy, $\rho = 0$, the weights stay even, and B is the same run as A.
    claims:
      - B.rho > 0
      - try.B.rho < 1e-9
      - try.B.loss < 1.01 * try.A.loss
      - try.B.loss > 0.99 * try.A.loss
  - title: The strength q
    text: |
      The strength $q$ sets how fast weight moves: $q = 0$ is plain training and $q = 0.5$ is AdaBoost. With $q = 0.0003$, PW ends within a small factor of the plain run.
    experiment: problem=helmholtz&weightedTerms=equation&optimizer=adam&rate=0.01&decay=30&decaySteps=2000&points=600&e=0.003&q=0.0003&steps=2000
    watch: [fields, curves]
    layers: [prediction, error, weights]
    controls: [q]
    predict: Is more of it better? Try $q = 0.1$.
    try: q=0.1
    answer: No. Early on, nearly all the weight goes to the few points that happen to be easy, and the rest are neglected. The unweighted loss ends several times above the plain run's.
    claims:
      - B.loss < 5 * A.loss
      - B.loss > 0.2 * A.loss
      - try.B.loss > 3 * try.A.loss
