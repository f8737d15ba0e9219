# An illustration: every probability and reward is made up.
format: 1
title: A runner's eight weeks before a race
about: >-
  You plan a distance runner's training, one week at a time, up to a race in eight weeks. The aim is to
  reach the start line fit, fresh and unhurt. The figures are made up, and this is not medical advice.
step_name: week
horizon: 8

variables:
  fitness: [unfit, average, good, peak]
  fatigue: [fresh, tired, exhausted]
  achilles: [healthy, sore, injured]
  sleep: [poor, decent]
  vouchers: {range: [0, 2]}

start: {fitness: average, fatigue: tired, achilles: sore, sleep: decent, vouchers: 2}

define:
  strain: 0.2 + 0.15 * (fatigue >= tired) + 0.25 * (fatigue == exhausted) + 0.1 * (sleep == poor)
  recovery: 0.9 if sleep == decent else 0.6

dynamics:
  sleep:
    - {if: sleep == poor, then: {decent: 0.4, poor: rest}}
    - {then: {poor: 0.15, decent: rest}}

actions:
  intervals:
    when: achilles != injured
    effects:
      fitness:
        - {if: fatigue == exhausted, then: {up(fitness): 0.2, fitness: rest}}
        - {then: {up(fitness): 0.65, fitness: rest}}
      fatigue: {up(fatigue): 0.8, fatigue: rest}
      achilles: {up(achilles): strain, achilles: rest}
  long_run:
    when: achilles != injured
    effects:
      fitness: {up(fitness): 0.4, fitness: rest}
      fatigue: {up(fatigue): 0.5, fatigue: rest}
      achilles: {up(achilles): 0.5 * strain, achilles: rest}
  easy_jog:
    when: achilles != injured
    effects:
      fatigue: {down(fatigue): 0.6 * recovery, fatigue: rest}
      achilles: {up(achilles): 0.05, achilles: rest}
  cross_train:
    effects:
      fitness: {up(fitness): 0.12, fitness: rest}
      achilles: {down(achilles): 0.25, achilles: rest}
  week_off:
    effects:
      fitness: {down(fitness): 0.3, fitness: rest}
      fatigue: {fresh: recovery, fatigue: rest}
      achilles: {down(achilles): 0.45, achilles: rest}
  physio:
    when: vouchers > 0 and achilles != healthy
    effects:
      fitness: {down(fitness): 0.1, fitness: rest}
      fatigue: {down(fatigue): 0.6 * recovery, fatigue: rest}
      achilles: {down(achilles): 0.8, achilles: rest}
      vouchers: vouchers - 1

rewards:
  pain:
    - {if: achilles == injured, reward: -8, label: a week of limping}
    - {if: achilles == sore and (intervals or long_run), reward: -4, label: running hard on a sore tendon}
  enjoyment:
    - {if: intervals or long_run or easy_jog, reward: 2, label: running with the club}
  fees:
    - {if: physio, reward: -3, label: paying the clinic's top-up fee}
    - {if: cross_train, reward: -1, label: paying for the pool}
  burnout:
    - {if: fatigue == exhausted, reward: -5, label: feeling burnt out}

final_rewards:
  race_result:
    - {if: achilles == injured, reward: -20, label: missing the race}
    - {if: fitness == peak, reward: 80, label: a personal best}
    - {if: fitness == good, reward: 50, label: a strong race}
    - {if: fitness == average, reward: 20, label: finishing the race}
  fresh_legs:
    - {if: fatigue == fresh and achilles != injured, reward: 15, label: starting on fresh legs}

frames:
  actions:
    loading: {label: hard training, about: The body adapts to load only if it has time to recover.}
    recovering: {label: recovery work, about: Recovery gives up progress now to allow more training later.}
    intervals: {is_a: loading, label: do intervals, aliases: [speed work, track sessions], about: Fast repeats build fitness quickly and strain the tendon most., affects: [tendon, heart]}
    long_run: {is_a: loading, label: do long runs, aliases: [high mileage], about: Steady distance builds fitness with half the strain., affects: [tendon, heart]}
    easy_jog: {is_a: recovering, label: jog easily, aliases: [easy running, taper], about: Easy running holds fitness while tiredness fades.}
    cross_train: {is_a: recovering, label: cross-train, aliases: [swim, bike], about: The pool and the bike work the heart and spare the tendon., affects: [heart]}
    week_off: {is_a: recovering, label: take a week off, aliases: [rest], about: A week off clears tiredness but may cost fitness.}
    physio: {is_a: recovering, label: see the physio, aliases: [physiotherapy, rehab], about: A week of treatment uses one voucher and usually helps the tendon., affects: [tendon]}
  components:
    tissue: {label: body tissue, about: Tissues adapt to training at different speeds.}
    tendon: {is_a: tissue, label: calf tendon, about: A tendon joins muscle to bone and adapts slowly.}
    heart: {is_a: tissue, label: heart and lungs, about: The heart and lungs deliver oxygen to the muscles.}
  variables:
    fitness: {label: fitness, aliases: [form], of: heart, about: Fitness on the day decides the race result.}
    fatigue: {label: fatigue, aliases: [tiredness], about: Tired legs are more easily hurt.}
    achilles: {label: Achilles tendon, aliases: [heel, injury], of: tendon, about: A sore Achilles is a warning and an injured one stops all running.}
    sleep: {label: sleep, about: Poor sleep slows recovery and raises the risk of injury.}
    vouchers: {label: physio vouchers, about: The club gives each runner two vouchers for the clinic.}

situations:
  overtrained:
    about: You are fit, but exhausted and sleeping badly.
    state: {fitness: good, fatigue: exhausted, achilles: healthy, sleep: poor}
  race_week:
    about: One week is left, and you are in top form but tired.
    state: {fitness: peak, fatigue: tired, achilles: healthy, step: 7}
