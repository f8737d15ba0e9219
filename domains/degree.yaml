# Made by `mdp-tutor import catalog` from catalog.csv. Grade totals are from 2016-2019 counts released by the
# University of Illinois Urbana-Champaign and collected in github.com/wadefagen/datasets. Codes, credits and
# most prerequisites follow its 2019 catalog, as collected in github.com/illinois/prerequisites-dataset.
format: 1
title: Computer science degree
about: A degree of 120 credits, to finish in 8 terms at up to 17 credits a term. This is a demonstration with requirements
  of our own, not any university's advice. Standing and some of the order are inferred from course numbers and titles.
  Pass rates come from grades at the University of Illinois, 2016-2019. Where there is no grade data, a pass rate
  of 95% is an assumption. Pass rates are course averages that ignore load, so a heavy term is riskier than it looks
  here.
step_name: term

variables:
  cs100: bool
  cs125: bool
  cs126: bool
  cs173: bool
  cs210: bool
  cs225: bool
  cs233: bool
  cs241: bool
  cs357: bool
  cs361: bool
  cs374: bool
  cs421: bool
  cs492: bool
  cs423: bool
  cs425: bool
  cs438: bool
  cs461: bool
  cs411: bool
  cs440: bool
  cs412: bool
  cs446: bool
  cs427: bool
  cs465: bool
  cs418: bool
  math220: bool
  math231: bool
  math241: bool
  math415: bool
  phys211: bool
  phys212: bool
  composition: bool
  humanities_elective: bool
  humanities_elective_2: bool
  humanities_elective_3: bool
  social_science_elective: bool
  social_science_elective_2: bool
  social_science_elective_3: bool
  free_elective: bool
  free_elective_2: bool
  free_elective_3: bool
  free_elective_4: bool
  free_elective_5: bool
  season: [fall, spring]
  term: {range: [1, 40]}
  target: {range: [1, 38]}
  credit_cap: {range: [1, 30]}
  course_cap: {range: [1, 12]}

start:
  target: 8
  credit_cap: 17
  course_cap: 12

define:
  credits_done: cs100 + 4 * cs125 + 3 * cs126 + 3 * cs173 + 2 * cs210 + 4 * cs225 + 4 * cs233 + 4 * cs241 + 3 *
    cs357 + 3 * cs361 + 4 * cs374 + 3 * cs421 + 3 * cs492 + 3 * cs423 + 3 * cs425 + 3 * cs438 + 4 * cs461 + 3 *
    cs411 + 3 * cs440 + 3 * cs412 + 3 * cs446 + 3 * cs427 + 3 * cs465 + 3 * cs418 + 5 * math220 + 3 * math231 +
    4 * math241 + 3 * math415 + 4 * phys211 + 4 * phys212 + 4 * composition + 3 * humanities_elective + 3 * humanities_elective_2
    + 3 * humanities_elective_3 + 3 * social_science_elective + 3 * social_science_elective_2 + 3 * social_science_elective_3
    + 3 * free_elective + 3 * free_elective_2 + 3 * free_elective_3 + 3 * free_elective_4 + 4 * free_elective_5
  credits_taken: take_cs100 + 4 * take_cs125 + 3 * take_cs126 + 3 * take_cs173 + 2 * take_cs210 + 4 * take_cs225
    + 4 * take_cs233 + 4 * take_cs241 + 3 * take_cs357 + 3 * take_cs361 + 4 * take_cs374 + 3 * take_cs421 + 3 *
    take_cs492 + 3 * take_cs423 + 3 * take_cs425 + 3 * take_cs438 + 4 * take_cs461 + 3 * take_cs411 + 3 * take_cs440
    + 3 * take_cs412 + 3 * take_cs446 + 3 * take_cs427 + 3 * take_cs465 + 3 * take_cs418 + 5 * take_math220 + 3
    * take_math231 + 4 * take_math241 + 3 * take_math415 + 4 * take_phys211 + 4 * take_phys212 + 4 * take_composition
    + 3 * take_humanities_elective + 3 * take_humanities_elective_2 + 3 * take_humanities_elective_3 + 3 * take_social_science_elective
    + 3 * take_social_science_elective_2 + 3 * take_social_science_elective_3 + 3 * take_free_elective + 3 * take_free_elective_2
    + 3 * take_free_elective_3 + 3 * take_free_elective_4 + 4 * take_free_elective_5
  courses_taken: take_cs100 + take_cs125 + take_cs126 + take_cs173 + take_cs210 + take_cs225 + take_cs233 + take_cs241
    + take_cs357 + take_cs361 + take_cs374 + take_cs421 + take_cs492 + take_cs423 + take_cs425 + take_cs438 + take_cs461
    + take_cs411 + take_cs440 + take_cs412 + take_cs446 + take_cs427 + take_cs465 + take_cs418 + take_math220 +
    take_math231 + take_math241 + take_math415 + take_phys211 + take_phys212 + take_composition + take_humanities_elective
    + take_humanities_elective_2 + take_humanities_elective_3 + take_social_science_elective + take_social_science_elective_2
    + take_social_science_elective_3 + take_free_elective + take_free_elective_2 + take_free_elective_3 + take_free_elective_4
    + take_free_elective_5
  weak_grades: 0.081 * take_cs100 + 0.153 * take_cs125 + 0.103 * take_cs126 + 0.224 * take_cs173 + 0.053 * take_cs210
    + 0.214 * take_cs225 + 0.243 * take_cs233 + 0.363 * take_cs241 + 0.256 * take_cs357 + 0.191 * take_cs361 + 0.451
    * take_cs374 + 0.138 * take_cs421 + 0.075 * take_cs492 + 0.17 * take_cs423 + 0.11 * take_cs425 + 0.24 * take_cs438
    + 0.231 * take_cs461 + 0.087 * take_cs411 + 0.163 * take_cs440 + 0.14 * take_cs412 + 0.081 * take_cs446 + 0.114
    * take_cs427 + 0.097 * take_cs465 + 0.21 * take_cs418 + 0.473 * take_math220 + 0.353 * take_math231 + 0.361
    * take_math241 + 0.305 * take_math415 + 0.332 * take_phys211 + 0.339 * take_phys212 + 0.232 * take_composition
    + 0.232 * take_humanities_elective + 0.232 * take_humanities_elective_2 + 0.232 * take_humanities_elective_3
    + 0.232 * take_social_science_elective + 0.232 * take_social_science_elective_2 + 0.232 * take_social_science_elective_3
    + 0.232 * take_free_elective + 0.232 * take_free_elective_2 + 0.232 * take_free_elective_3 + 0.232 * take_free_elective_4
    + 0.232 * take_free_elective_5
  out_of_order: 2 * (not cs125 and not take_cs125) + 2 * (not cs173 and cs125 and math220 and not take_cs173) +
    2 * (not cs225 and cs125 and cs173 and not take_cs225) + 2 * (not cs233 and cs125 and cs173 and not take_cs233)
    + 2 * (not math220 and not take_math220) + (not math231 and math220 and not take_math231) + (not math241 and
    math231 and not take_math241) + (not cs100 and not take_cs100) + (not composition and not take_composition)
    + (credits_done >= 26) * ((not cs126 and not take_cs126)) + (credits_done < 10) * (take_free_elective + take_free_elective_2)
    + (credits_done < 26) * (take_phys211 + take_humanities_elective_3) + (credits_done < 40) * (take_social_science_elective_3
    + take_free_elective_3) + (credits_done < 56) * (take_free_elective_4) + (credits_done < 70) * (take_free_elective_5)
    + 0.5 * max(0, take_humanities_elective + take_humanities_elective_2 + take_humanities_elective_3 - 2) + 0.5
    * max(0, take_social_science_elective + take_social_science_elective_2 + take_social_science_elective_3 - 2)
    + 0.5 * max(0, take_free_elective + take_free_elective_2 + take_free_elective_3 + take_free_elective_4 + take_free_elective_5
    - 2)
  standing_24: credits_done >= 24
  standing_48: credits_done >= 48
  junior_standing: credits_done >= 60
  senior_standing: credits_done >= 90
  systems_electives_met: cs423 + cs425 + cs438 + cs461 >= 2
  systems_electives_room: max(0, 2 - (cs423 + cs425 + cs438 + cs461))
  application_electives_met: cs411 + cs440 + cs412 + cs446 + cs427 + cs465 + cs418 >= 4
  application_electives_room: max(0, 4 - (cs411 + cs440 + cs412 + cs446 + cs427 + cs465 + cs418))
  systems_electives_taken: take_cs423 + take_cs425 + take_cs438 + take_cs461
  application_electives_taken: take_cs411 + take_cs440 + take_cs412 + take_cs446 + take_cs427 + take_cs465 + take_cs418
  graduated: cs100 and cs125 and cs126 and cs173 and cs210 and cs225 and cs233 and cs241 and cs357 and cs361 and
    cs374 and cs421 and cs492 and math220 and math231 and math241 and math415 and phys211 and phys212 and composition
    and humanities_elective and humanities_elective_2 and humanities_elective_3 and social_science_elective and
    social_science_elective_2 and social_science_elective_3 and free_elective and free_elective_2 and free_elective_3
    and free_elective_4 and free_elective_5 and systems_electives_met and application_electives_met
  on_time: graduated and term <= target + 1

dynamics:
  season: spring if season == fall else fall
  term: up(term)

actions:
  take_cs100:
    when: not cs100 and season == fall
    effects:
      cs100:
      - {then: {true: 0.9761, false: rest}, observed: 1279}
    priority: 35
  take_cs125:
    when: not cs125
    effects:
      cs125:
      - {then: {true: 0.9479, false: rest}, observed: 4644}
    priority: 42
  take_cs126:
    when: not cs126 and cs125
    effects:
      cs126:
      - {then: {true: 0.9477, false: rest}, observed: 1243}
    priority: 32
  take_cs173:
    when: not cs173 and cs125 and math220
    effects:
      cs173:
      - {then: {true: 0.9241, false: rest}, observed: 4131}
    priority: 38
  take_cs210:
    when: not cs210 and cs225 and junior_standing
    effects:
      cs210:
      - {then: {true: 0.9783, false: rest}, observed: 1277}
    priority: 22
  take_cs225:
    when: not cs225 and cs125 and cs173
    effects:
      cs225:
      - {then: {true: 0.8818, false: rest}, observed: 5268}
    priority: 37
  take_cs233:
    when: not cs233 and cs125 and cs173
    effects:
      cs233:
      - {then: {true: 0.881, false: rest}, observed: 2259}
    with: [take_cs225]
    priority: 36
  take_cs241:
    when: not cs241 and cs225 and cs233
    effects:
      cs241:
      - {then: {true: 0.8178, false: rest}, observed: 2138}
    priority: 28
  take_cs357:
    when: not cs357 and cs125 and math241 and math415 and standing_24
    effects:
      cs357:
      - {then: {true: 0.9094, false: rest}, observed: 2785}
    priority: 18
  take_cs361:
    when: not cs361 and math220 and standing_24 and (math415 or math241)
    effects:
      cs361:
      - {then: {true: 0.9081, false: rest}, observed: 612}
    with: [take_math415]
    priority: 19
  take_cs374:
    when: not cs374 and cs225 and standing_24
    effects:
      cs374:
      - {then: {true: 0.8462, false: rest}, observed: 3121}
    priority: 23
  take_cs421:
    when: not cs421 and cs233 and cs374 and standing_48
    effects:
      cs421:
      - {then: {true: 0.9533, false: rest}, observed: 1953}
    priority: 17
  take_cs492:
    when: not cs492 and cs241 and cs374 and senior_standing
    effects:
      cs492:
      - {then: {true: 0.9813, false: rest}, observed: 93}
    priority: 14
  take_cs423:
    when: not cs423 and cs241 and standing_48 and season == spring
    effects:
      cs423:
      - {then: {true: 0.9471, false: rest}, observed: 341}
    priority: 9 if systems_electives_room > 0 else 0
  take_cs425:
    when: not cs425 and cs241 and standing_48
    effects:
      cs425:
      - {then: {true: 0.9574, false: rest}, observed: 1861}
    priority: 13 if systems_electives_room > 0 else 0
  take_cs438:
    when: not cs438 and cs241 and cs361 and standing_48
    effects:
      cs438:
      - {then: {true: 0.8788, false: rest}, observed: 674}
    priority: 12 if systems_electives_room > 0 else 0
  take_cs461:
    when: not cs461 and cs241 and standing_48
    effects:
      cs461:
      - {then: {true: 0.9312, false: rest}, observed: 1217}
    priority: 8 if systems_electives_room > 0 else 0
  take_cs411:
    when: not cs411 and cs225 and standing_48
    effects:
      cs411:
      - {then: {true: 0.9587, false: rest}, observed: 1725}
    priority: 11 if application_electives_room > 0 else 0
  take_cs440:
    when: not cs440 and cs225 and standing_48
    effects:
      cs440:
      - {then: {true: 0.9502, false: rest}, observed: 2213}
    priority: 7 if application_electives_room > 0 else 0
  take_cs412:
    when: not cs412 and cs225 and standing_48
    effects:
      cs412:
      - {then: {true: 0.9543, false: rest}, observed: 1559}
    priority: 6 if application_electives_room > 0 else 0
  take_cs446:
    when: not cs446 and cs374 and cs440 and standing_48
    effects:
      cs446:
      - {then: {true: 0.9537, false: rest}, observed: 1169}
    priority: 3 if application_electives_room > 0 else 0
  take_cs427:
    when: not cs427 and cs225 and cs374 and standing_48 and season == fall
    effects:
      cs427:
      - {then: {true: 0.978, false: rest}, observed: 486}
    priority: 2 if application_electives_room > 0 else 0
  take_cs465:
    when: not cs465 and cs225 and standing_48
    effects:
      cs465:
      - {then: {true: 0.98, false: rest}, observed: 1185}
    priority: 5 if application_electives_room > 0 else 0
  take_cs418:
    when: not cs418 and cs225 and math415 and standing_48
    effects:
      cs418:
      - {then: {true: 0.9094, false: rest}, observed: 1052}
    priority: 1 if application_electives_room > 0 else 0
  take_math220:
    when: not math220
    effects:
      math220:
      - {then: {true: 0.7632, false: rest}, observed: 4807}
    priority: 41
  take_math231:
    when: not math231 and math220
    effects:
      math231:
      - {then: {true: 0.8693, false: rest}, observed: 8061}
    priority: 40
  take_math241:
    when: not math241 and math231
    effects:
      math241:
      - {then: {true: 0.8878, false: rest}, observed: 10240}
    priority: 39
  take_math415:
    when: not math415 and math241 and standing_24
    effects:
      math415:
      - {then: {true: 0.9072, false: rest}, observed: 6629}
    priority: 24
  take_phys211:
    when: not phys211 and (math231 or math220)
    effects:
      phys211:
      - {then: {true: 0.8672, false: rest}, observed: 7468}
    with: [take_math231]
    priority: 27
  take_phys212:
    when: not phys212 and phys211 and (math241 or math231)
    effects:
      phys212:
      - {then: {true: 0.8773, false: rest}, observed: 6894}
    with: [take_math241]
    priority: 21
  take_composition:
    when: not composition
    effects: {composition: {true: 0.95, false: rest}}
    priority: 34
  take_humanities_elective:
    when: not humanities_elective
    effects: {humanities_elective: {true: 0.95, false: rest}}
    priority: 33
  take_humanities_elective_2:
    when: not humanities_elective_2
    effects: {humanities_elective_2: {true: 0.95, false: rest}}
    with: [take_humanities_elective]
    priority: 31
  take_humanities_elective_3:
    when: not humanities_elective_3
    effects: {humanities_elective_3: {true: 0.95, false: rest}}
    with: [take_humanities_elective_2]
    priority: 20
  take_social_science_elective:
    when: not social_science_elective
    effects: {social_science_elective: {true: 0.95, false: rest}}
    priority: 30
  take_social_science_elective_2:
    when: not social_science_elective_2
    effects: {social_science_elective_2: {true: 0.95, false: rest}}
    with: [take_social_science_elective]
    priority: 29
  take_social_science_elective_3:
    when: not social_science_elective_3
    effects: {social_science_elective_3: {true: 0.95, false: rest}}
    with: [take_social_science_elective_2]
    priority: 16
  take_free_elective:
    when: not free_elective
    effects: {free_elective: {true: 0.95, false: rest}}
    priority: 26
  take_free_elective_2:
    when: not free_elective_2
    effects: {free_elective_2: {true: 0.95, false: rest}}
    with: [take_free_elective]
    priority: 25
  take_free_elective_3:
    when: not free_elective_3
    effects: {free_elective_3: {true: 0.95, false: rest}}
    with: [take_free_elective_2]
    priority: 15
  take_free_elective_4:
    when: not free_elective_4
    effects: {free_elective_4: {true: 0.95, false: rest}}
    with: [take_free_elective_3]
    priority: 10
  take_free_elective_5:
    when: not free_elective_5
    effects: {free_elective_5: {true: 0.95, false: rest}}
    priority: 4

choose:
  min: 0
  max: 12
  when: credits_taken <= credit_cap and courses_taken <= course_cap and systems_electives_taken <= systems_electives_room
    and application_electives_taken <= application_electives_room
end: graduated
plausible:
- not cs126 or cs125
- not cs173 or cs125 and math220
- not cs210 or cs225
- not cs225 or cs125 and cs173
- not cs233 or cs125 and cs173
- not cs241 or cs225 and cs233
- not cs357 or cs125 and math241 and math415
- not cs361 or math220
- not cs374 or cs225
- not cs421 or cs233 and cs374
- not cs492 or cs241 and cs374
- not cs423 or cs241
- not cs425 or cs241
- not cs438 or cs241 and cs361
- not cs461 or cs241
- not cs411 or cs225
- not cs440 or cs225
- not cs412 or cs225
- not cs446 or cs374 and cs440
- not cs427 or cs225 and cs374
- not cs465 or cs225
- not cs418 or cs225 and math415
- not math231 or math220
- not math241 or math231
- not math415 or math241
- not phys212 or phys211

rewards:
  time:
  - {reward: -20, label: a term of study}
  workload:
  - {if: credits_taken > 17, reward: -1.5, label: a very heavy term}
  - {if: credits_taken > 15, reward: -0.5, label: a heavy term}
  grades:
  - {reward: -weak_grades, label: grades below B-}
  order:
  - {reward: -4 * out_of_order, label: a course out of its usual order}

final_rewards:
  timely:
  - {if: on_time, reward: 20, label: graduating on time}

frames:
  actions:
    course:
      label: course
      about: A course that you don't pass can be taken again.
      affects: [degree]
    computing_basics_course: {is_a: course, label: Computing basics course, aliases: [Computing basics]}
    take_cs100:
      is_a: computing_basics_course
      label: CS 100
      aliases: [Freshman Orientation]
      about: CS 100 is Freshman Orientation, 1 credit.
    take_cs125:
      is_a: computing_basics_course
      label: CS 125
      aliases: [Intro to Computer Science]
      about: CS 125 is Intro to Computer Science, 4 credits.
    take_cs126:
      is_a: computing_basics_course
      label: CS 126
      aliases: [Software Design Studio]
      about: CS 126 is Software Design Studio, 3 credits.
    theory_course: {is_a: course, label: Theory course, aliases: [Theory]}
    take_cs173:
      is_a: theory_course
      label: CS 173
      aliases: [Discrete Structures]
      about: CS 173 is Discrete Structures, 3 credits.
    professional_practice_course:
      is_a: course
      label: Professional practice course
      aliases: [Professional practice]
    take_cs210:
      is_a: professional_practice_course
      label: CS 210
      aliases: [Ethical and Professional Issues]
      about: CS 210 is Ethical and Professional Issues, 2 credits.
    programming_course: {is_a: course, label: Programming course, aliases: [Programming]}
    take_cs225:
      is_a: programming_course
      label: CS 225
      aliases: [Data Structures]
      about: CS 225 is Data Structures, 4 credits.
    take_cs233:
      is_a: programming_course
      label: CS 233
      aliases: [Computer Architecture]
      about: CS 233 is Computer Architecture, 4 credits.
    take_cs241:
      is_a: programming_course
      label: CS 241
      aliases: [System Programming]
      about: CS 241 is System Programming, 4 credits.
    take_cs357:
      is_a: theory_course
      label: CS 357
      aliases: [Numerical Methods]
      about: CS 357 is Numerical Methods, 3 credits.
    take_cs361:
      is_a: theory_course
      label: CS 361
      aliases: [Probability and Statistics]
      about: CS 361 is Probability and Statistics, 3 credits.
    take_cs374:
      is_a: theory_course
      label: CS 374
      aliases: [Algorithms and Models of Computation]
      about: CS 374 is Algorithms and Models of Computation, 4 credits.
    take_cs421:
      is_a: programming_course
      label: CS 421
      aliases: [Programming Languages and Compilers]
      about: CS 421 is Programming Languages and Compilers, 3 credits.
    take_cs492:
      is_a: professional_practice_course
      label: CS 492
      aliases: [Senior Project]
      about: CS 492 is Senior Project, 3 credits.
    systems_course: {is_a: course, label: Systems course, aliases: [Systems]}
    take_cs423:
      is_a: systems_course
      label: CS 423
      aliases: [Operating Systems Design]
      about: CS 423 is Operating Systems Design, 3 credits.
    take_cs425:
      is_a: systems_course
      label: CS 425
      aliases: [Distributed Systems]
      about: CS 425 is Distributed Systems, 3 credits.
    take_cs438:
      is_a: systems_course
      label: CS 438
      aliases: [Communication Networks]
      about: CS 438 is Communication Networks, 3 credits.
    take_cs461:
      is_a: systems_course
      label: CS 461
      aliases: [Computer Security]
      about: CS 461 is Computer Security, 4 credits.
    ai_and_data_course: {is_a: course, label: AI and data course, aliases: [AI and data]}
    take_cs411:
      is_a: ai_and_data_course
      label: CS 411
      aliases: [Database Systems]
      about: CS 411 is Database Systems, 3 credits.
    take_cs440:
      is_a: ai_and_data_course
      label: CS 440
      aliases: [Artificial Intelligence]
      about: CS 440 is Artificial Intelligence, 3 credits.
    take_cs412:
      is_a: ai_and_data_course
      label: CS 412
      aliases: [Data Mining]
      about: CS 412 is Data Mining, 3 credits.
    take_cs446:
      is_a: ai_and_data_course
      label: CS 446
      aliases: [Machine Learning]
      about: CS 446 is Machine Learning, 3 credits.
    design_course: {is_a: course, label: Design course, aliases: [Design]}
    take_cs427:
      is_a: design_course
      label: CS 427
      aliases: [Software Engineering]
      about: CS 427 is Software Engineering, 3 credits.
    take_cs465:
      is_a: design_course
      label: CS 465
      aliases: [User Interface Design]
      about: CS 465 is User Interface Design, 3 credits.
    take_cs418:
      is_a: design_course
      label: CS 418
      aliases: [Interactive Computer Graphics]
      about: CS 418 is Interactive Computer Graphics, 3 credits.
    mathematics_course: {is_a: course, label: Mathematics course, aliases: [Mathematics]}
    take_math220:
      is_a: mathematics_course
      label: MATH 220
      aliases: [Calculus I]
      about: MATH 220 is Calculus I, 5 credits.
    take_math231:
      is_a: mathematics_course
      label: MATH 231
      aliases: [Calculus II]
      about: MATH 231 is Calculus II, 3 credits.
    take_math241:
      is_a: mathematics_course
      label: MATH 241
      aliases: [Calculus III]
      about: MATH 241 is Calculus III, 4 credits.
    take_math415:
      is_a: mathematics_course
      label: MATH 415
      aliases: [Applied Linear Algebra]
      about: MATH 415 is Applied Linear Algebra, 3 credits.
    physics_course: {is_a: course, label: Physics course, aliases: [Physics]}
    take_phys211:
      is_a: physics_course
      label: PHYS 211
      aliases: ['Physics: Mechanics']
      about: 'PHYS 211 is Physics: Mechanics, 4 credits.'
    take_phys212:
      is_a: physics_course
      label: PHYS 212
      aliases: ['Physics: Electricity and Magnetism']
      about: 'PHYS 212 is Physics: Electricity and Magnetism, 4 credits.'
    general_education_course: {is_a: course, label: General education course, aliases: [General education]}
    take_composition:
      is_a: general_education_course
      label: Composition
      about: Composition is a slot of 4 credits, for a course of your choice.
    humanities_elective_slot:
      is_a: general_education_course
      label: Humanities elective
      about: The degree has 3 such slots, and any of them will do.
    take_humanities_elective:
      is_a: humanities_elective_slot
      label: Humanities elective
      about: Humanities elective is a slot of 3 credits, for a course of your choice.
    take_humanities_elective_2:
      is_a: humanities_elective_slot
      label: Humanities elective
      about: Humanities elective is a slot of 3 credits, for a course of your choice.
    take_humanities_elective_3:
      is_a: humanities_elective_slot
      label: Humanities elective
      about: Humanities elective is a slot of 3 credits, for a course of your choice.
    social_science_elective_slot:
      is_a: general_education_course
      label: Social science elective
      about: The degree has 3 such slots, and any of them will do.
    take_social_science_elective:
      is_a: social_science_elective_slot
      label: Social science elective
      about: Social science elective is a slot of 3 credits, for a course of your choice.
    take_social_science_elective_2:
      is_a: social_science_elective_slot
      label: Social science elective
      about: Social science elective is a slot of 3 credits, for a course of your choice.
    take_social_science_elective_3:
      is_a: social_science_elective_slot
      label: Social science elective
      about: Social science elective is a slot of 3 credits, for a course of your choice.
    free_elective_slot:
      is_a: course
      label: Free elective
      about: The degree has 5 such slots, and any of them will do.
    take_free_elective:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
    take_free_elective_2:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
    take_free_elective_3:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
    take_free_elective_4:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
    take_free_elective_5:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 4 credits, for a course of your choice.
  components: {degree: {label: degree, about: The degree takes 120 credits.}}
  variables:
    course_result:
      label: course result
      of: degree
      values: {true: [passed, done], false: [not passed], not_passed: [not passed]}
      phrases: {true: '{label} passed', false: '{label} not passed'}
    cs100: {is_a: course_result, label: CS 100, aliases: [Freshman Orientation]}
    cs125: {is_a: course_result, label: CS 125, aliases: [Intro to Computer Science]}
    cs126: {is_a: course_result, label: CS 126, aliases: [Software Design Studio]}
    cs173: {is_a: course_result, label: CS 173, aliases: [Discrete Structures]}
    cs210: {is_a: course_result, label: CS 210, aliases: [Ethical and Professional Issues]}
    cs225: {is_a: course_result, label: CS 225, aliases: [Data Structures]}
    cs233: {is_a: course_result, label: CS 233, aliases: [Computer Architecture]}
    cs241: {is_a: course_result, label: CS 241, aliases: [System Programming]}
    cs357: {is_a: course_result, label: CS 357, aliases: [Numerical Methods]}
    cs361: {is_a: course_result, label: CS 361, aliases: [Probability and Statistics]}
    cs374:
      is_a: course_result
      label: CS 374
      aliases: [Algorithms and Models of Computation]
    cs421:
      is_a: course_result
      label: CS 421
      aliases: [Programming Languages and Compilers]
    cs492: {is_a: course_result, label: CS 492, aliases: [Senior Project]}
    cs423: {is_a: course_result, label: CS 423, aliases: [Operating Systems Design]}
    cs425: {is_a: course_result, label: CS 425, aliases: [Distributed Systems]}
    cs438: {is_a: course_result, label: CS 438, aliases: [Communication Networks]}
    cs461: {is_a: course_result, label: CS 461, aliases: [Computer Security]}
    cs411: {is_a: course_result, label: CS 411, aliases: [Database Systems]}
    cs440: {is_a: course_result, label: CS 440, aliases: [Artificial Intelligence]}
    cs412: {is_a: course_result, label: CS 412, aliases: [Data Mining]}
    cs446: {is_a: course_result, label: CS 446, aliases: [Machine Learning]}
    cs427: {is_a: course_result, label: CS 427, aliases: [Software Engineering]}
    cs465: {is_a: course_result, label: CS 465, aliases: [User Interface Design]}
    cs418: {is_a: course_result, label: CS 418, aliases: [Interactive Computer Graphics]}
    math220: {is_a: course_result, label: MATH 220, aliases: [Calculus I]}
    math231: {is_a: course_result, label: MATH 231, aliases: [Calculus II]}
    math241: {is_a: course_result, label: MATH 241, aliases: [Calculus III]}
    math415: {is_a: course_result, label: MATH 415, aliases: [Applied Linear Algebra]}
    phys211: {is_a: course_result, label: PHYS 211, aliases: ['Physics: Mechanics']}
    phys212:
      is_a: course_result
      label: PHYS 212
      aliases: ['Physics: Electricity and Magnetism']
    composition: {is_a: course_result, label: Composition}
    humanities_elective: {is_a: course_result, label: Humanities elective}
    humanities_elective_2: {is_a: course_result, label: Humanities elective}
    humanities_elective_3: {is_a: course_result, label: Humanities elective}
    social_science_elective: {is_a: course_result, label: Social science elective}
    social_science_elective_2: {is_a: course_result, label: Social science elective}
    social_science_elective_3: {is_a: course_result, label: Social science elective}
    free_elective: {is_a: course_result, label: Free elective}
    free_elective_2: {is_a: course_result, label: Free elective}
    free_elective_3: {is_a: course_result, label: Free elective}
    free_elective_4: {is_a: course_result, label: Free elective}
    free_elective_5: {is_a: course_result, label: Free elective}
    season:
      label: season
      aliases: [semester, time of year]
      about: The season of the coming term.
      setting: true
    term:
      label: term
      aliases: [term number]
      about: The coming term, counted from 1.
      setting: true
    target:
      label: target term
      aliases: [target, target date, deadline]
      about: The last term in which graduating is on time.
      setting: true
    credit_cap:
      label: credit cap
      aliases: [credit limit, max credits, credits per term]
      about: The most credits that you take in a term.
      setting: true
    course_cap:
      label: course cap
      aliases: [course limit, max courses, courses per term]
      about: The most courses that you take in a term. A lecture and its lab count as one.
      setting: true
  rewards:
    time:
      label: time to graduate
      aliases: [time, speed, graduating early, finishing fast]
      about: Every further term counts against a plan.
    timely:
      label: graduating on time
      aliases: [on time, finishing on time]
      about: Graduating by your target term counts for as much as a term saved.
    workload:
      label: workload
      aliases: [load, stress, heavy terms, free time]
      about: Heavy terms count against a plan. They are also riskier than the pass rates show.
    grades:
      label: grades
      aliases: [GPA, marks, easy courses]
      about: Each expected grade below B- counts a little against a plan.
    order:
      label: the usual order
      aliases: [order, sequence]
      about: First-year courses, gateways and the next part of a sequence are best not put off, and electives are
        best spread over the degree.
  defines:
    graduated: {label: graduating, aliases: [graduate, graduation, finish, finishing the degree]}
    on_time: {label: graduating on time, aliases: [on time, finish on time, graduate on time]}
    credits_done: {label: credits passed, aliases: [credits earned]}
    credits_taken: {label: credits this term}
    courses_taken: {label: courses this term}
    weak_grades: {label: expected grades below B-}
    systems_electives_met: {label: the Systems electives requirement}
    systems_electives_room: {label: the courses still needed for Systems electives}
    application_electives_met: {label: the Application electives requirement}
    application_electives_room: {label: the courses still needed for Application electives}
    systems_electives_taken: {label: the courses taken for Systems electives}
    application_electives_taken: {label: the courses taken for Application electives}
    junior_standing: {label: junior standing (60 credits)}
    standing_24:
      label: 24 credits passed (my assumption, not a catalogue rule)
      about: This is inferred from the course's level or title; an adviser may waive it.
    standing_48:
      label: 48 credits passed (my assumption, not a catalogue rule)
      about: This is inferred from the course's level or title; an adviser may waive it.
    senior_standing: {label: senior standing (90 credits)}

situations:
  second_year:
    about: You have passed the usual first-year courses.
    state:
      cs100: true
      cs125: true
      cs126: true
      cs173: true
      math220: true
      math231: true
      composition: true
      humanities_elective: true
      humanities_elective_2: true
      social_science_elective: true
      term: 3
  final_year:
    about: You have kept to the usual plan, and are starting your last year.
    state:
      cs100: true
      cs125: true
      cs126: true
      cs173: true
      cs210: true
      cs225: true
      cs233: true
      cs241: true
      cs357: true
      cs361: true
      cs374: true
      cs421: true
      math220: true
      math231: true
      math241: true
      math415: true
      phys211: true
      phys212: true
      composition: true
      humanities_elective: true
      humanities_elective_2: true
      humanities_elective_3: true
      social_science_elective: true
      social_science_elective_2: true
      social_science_elective_3: true
      free_elective: true
      free_elective_2: true
      free_elective_3: true
      term: 7
  transfer:
    about: You are transferring in with 57 credits of first-year and general courses.
    state:
      cs100: true
      cs125: true
      math220: true
      composition: true
      humanities_elective: true
      cs126: true
      cs173: true
      math231: true
      humanities_elective_2: true
      social_science_elective: true
      social_science_elective_2: true
      free_elective: true
      free_elective_2: true
      humanities_elective_3: true
      social_science_elective_3: true
      free_elective_3: true
      free_elective_4: true
      free_elective_5: true
      term: 5
  part_time:
    about: You are a new student taking up to 9 credits a term, with twice the usual time.
    state: {credit_cap: 9, target: 16}

curriculum:
  passing_grade: C-
  on_time: on_time
  rates_from: grades at the University of Illinois, 2016-2019
  settings:
    credit_cap: credit_cap
    course_cap: course_cap
    season: season
    term: term
    target: target
  requirements:
    Systems electives: {courses: 2, from: [cs423, cs425, cs438, cs461]}
    Application electives: {courses: 4, from: [cs411, cs440, cs412, cs446, cs427, cs465, cs418]}
  courses:
    cs100:
      code: CS 100
      title: Freshman Orientation
      area: Computing basics
      offered: [fall]
      usual_term: 1
      pass_rate: 0.9761
      observed: 1279
      credits: 1
    cs125:
      code: CS 125
      title: Intro to Computer Science
      area: Computing basics
      usual_term: 1
      pass_rate: 0.9479
      observed: 4644
      credits: 4
    cs126:
      code: CS 126
      title: Software Design Studio
      area: Computing basics
      needs: cs125
      usual_term: 2
      pass_rate: 0.9477
      observed: 1243
      credits: 3
    cs173:
      code: CS 173
      title: Discrete Structures
      area: Theory
      needs: [cs125, math220]
      usual_term: 2
      pass_rate: 0.9241
      observed: 4131
      credits: 3
    cs210:
      code: CS 210
      title: Ethical and Professional Issues
      area: Professional practice
      needs: cs225
      standing: junior_standing
      usual_term: 5
      pass_rate: 0.9783
      observed: 1277
      credits: 2
    cs225:
      code: CS 225
      title: Data Structures
      area: Programming
      needs: [cs125, cs173]
      usual_term: 3
      pass_rate: 0.8818
      observed: 5268
      credits: 4
    cs233:
      code: CS 233
      title: Computer Architecture
      area: Programming
      needs: [cs125, cs173]
      corequisites: [cs225]
      usual_term: 3
      pass_rate: 0.881
      observed: 2259
      credits: 4
    cs241:
      code: CS 241
      title: System Programming
      area: Programming
      needs: [cs225, cs233]
      usual_term: 4
      pass_rate: 0.8178
      observed: 2138
      credits: 4
    cs357:
      code: CS 357
      title: Numerical Methods
      area: Theory
      needs: [cs125, math241, math415]
      standing: standing_24
      usual_term: 6
      pass_rate: 0.9094
      observed: 2785
      credits: 3
    cs361:
      code: CS 361
      title: Probability and Statistics
      area: Theory
      needs: math220
      corequisites: [math415]
      standing: standing_24
      usual_term: 6
      pass_rate: 0.9081
      observed: 612
      credits: 3
    cs374:
      code: CS 374
      title: Algorithms and Models of Computation
      area: Theory
      needs: cs225
      standing: standing_24
      usual_term: 5
      pass_rate: 0.8462
      observed: 3121
      credits: 4
    cs421:
      code: CS 421
      title: Programming Languages and Compilers
      area: Programming
      needs: [cs233, cs374]
      standing: standing_48
      usual_term: 6
      pass_rate: 0.9533
      observed: 1953
      credits: 3
    cs492:
      code: CS 492
      title: Senior Project
      area: Professional practice
      needs: [cs241, cs374]
      standing: senior_standing
      usual_term: 7
      pass_rate: 0.9813
      observed: 93
      credits: 3
    cs423:
      code: CS 423
      title: Operating Systems Design
      area: Systems
      offered: [spring]
      needs: cs241
      standing: standing_48
      pass_rate: 0.9471
      observed: 341
      credits: 3
      required: false
    cs425:
      code: CS 425
      title: Distributed Systems
      area: Systems
      needs: cs241
      standing: standing_48
      usual_term: 7
      pass_rate: 0.9574
      observed: 1861
      credits: 3
      required: false
    cs438:
      code: CS 438
      title: Communication Networks
      area: Systems
      needs: [cs241, cs361]
      standing: standing_48
      usual_term: 7
      pass_rate: 0.8788
      observed: 674
      credits: 3
      required: false
    cs461:
      code: CS 461
      title: Computer Security
      area: Systems
      needs: cs241
      standing: standing_48
      pass_rate: 0.9312
      observed: 1217
      credits: 4
      required: false
    cs411:
      code: CS 411
      title: Database Systems
      area: AI and data
      needs: cs225
      standing: standing_48
      usual_term: 7
      pass_rate: 0.9587
      observed: 1725
      credits: 3
      required: false
    cs440:
      code: CS 440
      title: Artificial Intelligence
      area: AI and data
      needs: cs225
      standing: standing_48
      usual_term: 8
      pass_rate: 0.9502
      observed: 2213
      credits: 3
      required: false
    cs412:
      code: CS 412
      title: Data Mining
      area: AI and data
      needs: cs225
      standing: standing_48
      usual_term: 8
      pass_rate: 0.9543
      observed: 1559
      credits: 3
      required: false
    cs446:
      code: CS 446
      title: Machine Learning
      area: AI and data
      needs: [cs374, cs440]
      standing: standing_48
      pass_rate: 0.9537
      observed: 1169
      credits: 3
      required: false
    cs427:
      code: CS 427
      title: Software Engineering
      area: Design
      offered: [fall]
      needs: [cs225, cs374]
      standing: standing_48
      pass_rate: 0.978
      observed: 486
      credits: 3
      required: false
    cs465:
      code: CS 465
      title: User Interface Design
      area: Design
      needs: cs225
      standing: standing_48
      usual_term: 8
      pass_rate: 0.98
      observed: 1185
      credits: 3
      required: false
    cs418:
      code: CS 418
      title: Interactive Computer Graphics
      area: Design
      needs: [cs225, math415]
      standing: standing_48
      pass_rate: 0.9094
      observed: 1052
      credits: 3
      required: false
    math220:
      code: MATH 220
      title: Calculus I
      area: Mathematics
      usual_term: 1
      pass_rate: 0.7632
      observed: 4807
      credits: 5
    math231:
      code: MATH 231
      title: Calculus II
      area: Mathematics
      needs: math220
      usual_term: 2
      pass_rate: 0.8693
      observed: 8061
      credits: 3
    math241:
      code: MATH 241
      title: Calculus III
      area: Mathematics
      needs: math231
      usual_term: 3
      pass_rate: 0.8878
      observed: 10240
      credits: 4
    math415:
      code: MATH 415
      title: Applied Linear Algebra
      area: Mathematics
      needs: math241
      standing: standing_24
      usual_term: 5
      pass_rate: 0.9072
      observed: 6629
      credits: 3
    phys211:
      code: PHYS 211
      title: 'Physics: Mechanics'
      area: Physics
      corequisites: [math231]
      usual_term: 4
      pass_rate: 0.8672
      observed: 7468
      credits: 4
    phys212:
      code: PHYS 212
      title: 'Physics: Electricity and Magnetism'
      area: Physics
      needs: phys211
      corequisites: [math241]
      usual_term: 5
      pass_rate: 0.8773
      observed: 6894
      credits: 4
    composition:
      title: Composition
      slot: Composition
      area: General education
      usual_term: 1
      pass_rate: 0.95
      credits: 4
    humanities_elective:
      title: Humanities elective
      slot: Humanities elective
      area: General education
      usual_term: 1
      pass_rate: 0.95
      credits: 3
    humanities_elective_2:
      title: Humanities elective
      slot: Humanities elective
      area: General education
      usual_term: 2
      pass_rate: 0.95
      credits: 3
    humanities_elective_3:
      title: Humanities elective
      slot: Humanities elective
      area: General education
      usual_term: 5
      pass_rate: 0.95
      credits: 3
    social_science_elective:
      title: Social science elective
      slot: Social science elective
      area: General education
      usual_term: 2
      pass_rate: 0.95
      credits: 3
    social_science_elective_2:
      title: Social science elective
      slot: Social science elective
      area: General education
      usual_term: 3
      pass_rate: 0.95
      credits: 3
    social_science_elective_3:
      title: Social science elective
      slot: Social science elective
      area: General education
      usual_term: 6
      pass_rate: 0.95
      credits: 3
    free_elective:
      title: Free elective
      slot: Free elective
      usual_term: 4
      pass_rate: 0.95
      credits: 3
    free_elective_2:
      title: Free elective
      slot: Free elective
      usual_term: 4
      pass_rate: 0.95
      credits: 3
    free_elective_3:
      title: Free elective
      slot: Free elective
      usual_term: 6
      pass_rate: 0.95
      credits: 3
    free_elective_4:
      title: Free elective
      slot: Free elective
      usual_term: 7
      pass_rate: 0.95
      credits: 3
    free_elective_5:
      title: Free elective
      slot: Free elective
      usual_term: 8
      pass_rate: 0.95
      credits: 4
