# A model-written test domain. Every probability and reward is made up.
format: 1
title: Managing a bay's cod fishery
about: >-
  You manage an inshore cod fishery for a harbour cooperative. Each season you take one measure.
  The figures are invented.
step_name: season
discount: 0.92

variables:
  biomass: [collapsed, depleted, healthy, abundant]
  sea_temp: [cool, warm]
  price: [poor, fair, good]
  poaching: bool
  nursery: [damaged, intact]
  fund: {range: [0, 3]}

start: {biomass: depleted, sea_temp: cool, price: good, poaching: true, nursery: damaged, fund: 1}

define:
  fishing: full_quota or half_quota
  recruitment: (0.5 if nursery == intact else 0.3) * (0.5 if sea_temp == warm else 1) * (0.5 if poaching else 1)
  landings: 20 if biomass == abundant else 14 if biomass == healthy else 6 if biomass == depleted else 1
  price_factor: 1.3 if price == good else 1 if price == fair else 0.7

dynamics:
  biomass:
    - {if: full_quota, then: {down(biomass): 0.55 if poaching else 0.35, biomass: rest}, observed: 28}
    - {if: close_fishery, then: {up(biomass): recruitment + 0.25, biomass: rest}, observed: 9}
    - {then: {up(biomass): recruitment / 2, down(biomass): 0.25 if poaching else 0.08, biomass: rest}}
  sea_temp:
    - {if: sea_temp == cool, then: {warm: 0.15, cool: rest}, observed: 60}
    - {then: {cool: 0.4, warm: rest}, observed: 22}
  price: {up(price): 0.2, down(price): 0.2, price: rest}
  poaching:
    - {if: not poaching, then: {true: 0.2 if price == good else 0.06, false: rest}}
  nursery:
    - {if: full_quota, then: {damaged: 0.15, nursery: rest}}
  fund:
    - {if: fishing and biomass >= depleted, then: {"min(fund + 1, 3)": 0.6, fund: rest}}

actions:
  full_quota: {when: biomass > collapsed}
  half_quota: {}
  close_fishery: {}
  patrol:
    when: fund >= 1
    effects: {poaching: {false: 0.85, poaching: rest}, fund: fund - 1}
  release_fry:
    when: fund >= 1
    effects: {biomass: {up(biomass): 0.45, biomass: rest}, fund: fund - 1}
  restore_nursery:
    when: fund >= 2 and nursery == damaged
    effects: {nursery: {intact: 0.8, damaged: rest}, fund: fund - 2}

rewards:
  income:
    - {if: full_quota, reward: landings * price_factor, label: selling a full catch}
    - {if: half_quota, reward: 0.5 * landings * price_factor, label: selling half a catch}
    - {if: not close_fishery, reward: 0.3 * landings * price_factor, label: selling a small catch}
  jobs:
    - {if: close_fishery, reward: -7, label: crews out of work}
  conservation:
    - {if: biomass == collapsed, reward: -20, label: a collapsed stock}
    - {if: biomass >= healthy, reward: 3, label: a thriving stock}
  theft:
    - {if: poaching, reward: -3, label: losing fish to poachers}

frames:
  actions:
    catch_limit: {label: catch limit, about: A catch limit trades income now for fish later.}
    investment: {label: investment, about: An investment is paid from the fund and allows only a small catch that season.}
    full_quota: {is_a: catch_limit, label: allow the full quota, aliases: [full quota, fish flat out], about: The full quota earns most and often thins the stock., affects: [fleet]}
    half_quota: {is_a: catch_limit, label: halve the quota, aliases: [half quota, cut the quota], about: A half quota keeps the boats working., affects: [fleet]}
    close_fishery: {is_a: catch_limit, label: close the fishery, aliases: [closure, moratorium], about: A closure lets the cod recover and leaves the crews idle., affects: [fleet]}
    patrol: {is_a: investment, label: send the patrol boat, aliases: [patrol, enforcement], about: A season of patrols usually ends the poaching., affects: [bay]}
    release_fry: {is_a: investment, label: release hatchery fry, aliases: [restock, stocking], about: Fry are young fish raised on shore., affects: [bay]}
    restore_nursery: {is_a: investment, label: replant the eelgrass, aliases: [habitat work], about: Replanting repairs the nursery and costs two units of the fund., affects: [bay]}
  components:
    bay: {label: bay, about: The cod spawn and grow up in the bay.}
    fleet: {label: fleet, aliases: [boats], about: The cooperative has thirty small boats.}
  variables:
    biomass: {label: cod stock, aliases: [fish stock, cod numbers], of: bay, about: The cod stock is the weight of adult cod in the bay.}
    sea_temp: {label: sea temperature, aliases: [water temperature], of: bay, about: Fewer young cod survive in warm water.}
    price: {label: market price, about: A good price lifts income and tempts poachers.}
    poaching: {label: poaching, aliases: [illegal fishing], of: bay, about: Poachers take fish outside the quota.}
    nursery: {label: nursery ground, aliases: [eelgrass beds], of: bay, about: Young cod shelter in the eelgrass.}
    fund: {label: management fund, aliases: [budget], about: A levy on landings fills the fund.}
  rewards:
    income: {label: fleet income, aliases: [earnings]}
    jobs: {label: jobs, aliases: [employment]}
    conservation: {label: conservation}
    theft: {label: stolen catch}
  defines:
    recruitment: {label: recruitment, about: Recruitment is the arrival of young fish in the adult stock.}

situations:
  heatwave:
    about: The sea is warm and the stock has collapsed.
    state: {biomass: collapsed, sea_temp: warm}
