format: 1
discount: 0.95
variables: {m1: bool, m2: bool, m3: bool, m12: bool}
start: {m1: true, m2: false, m3: true, m12: true}
dynamics:
  m1: {true: 0.9 if m1 else 0.05, false: rest}
actions:
  noop: {}
  reboot_m1: {effects: {m1: true}}
  reboot_m2: {effects: {m2: true}}
  reboot_m3: {effects: {m3: true}}
  reboot_m12: {effects: {m12: true}}
rewards:
  uptime: [{reward: m1 + m2 + m3 + m12}]
  reboot_cost: [{if: not noop, reward: -0.75}]
