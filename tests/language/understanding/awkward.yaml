# Names that are ordinary words, numbers, or hold punctuation.
format: 1
discount: 0.9
variables:
  a: ['A-', A, 'no', what if]
  plan: bool
  x2: {range: [-3, 3]}
  time_to_go: [high, very_high]
actions:
  quit: {}
  help: {}
  up: {effects: {x2: up(x2)}}
  why: {}
  a7: {}
  mix: {}
  stir: {}
rewards:
  more:
    - {if: plan, reward: 1, label: 'not winning, if at all'}
frames:
  actions:
    mix: {label: 'mix red and blue, or not'}
    stir: {label: do nothing much}
  variables:
    plan: {label: what we were told to do}
