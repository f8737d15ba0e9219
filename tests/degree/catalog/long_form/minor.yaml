# Made by `mdp-tutor import catalog` from minor.csv.
format: 1
title: minor
about: A degree of 22 credits, to finish in 3 terms at up to 16 credits a term.  A whole degree has about 120 credits,
  so the file may not be one. Standing and some of the order are inferred from course numbers and titles. Where
  there is no grade data, a pass rate of 89% is an assumption. Pass rates are course averages that ignore load,
  so a heavy term is riskier than it looks here.
step_name: term

variables:
  math101: bool
  cs101: [not_passed, passed, b_or_better]
  cs101l: bool
  cs102: bool
  cs211: bool
  cs212: bool
  free_elective: bool
  free_elective_2: bool
  season: [fall, spring]
  term: {range: [1, 40]}
  target: {range: [1, 38]}
  credit_cap: {range: [1, 30]}
  course_cap: {range: [1, 12]}

start:
  target: 3
  credit_cap: 16
  course_cap: 12

define:
  credits_done: 4 * math101 + 4 * (cs101 >= passed) + cs101l + 4 * cs102 + 3 * cs211 + 3 * cs212 + 3 * free_elective
    + 3 * free_elective_2
  credits_taken: 4 * take_math101 + 4 * take_cs101 + take_cs101l + 4 * take_cs102 + 3 * take_cs211 + 3 * take_cs212
    + 3 * take_free_elective + 3 * take_free_elective_2
  courses_taken: take_math101 + take_cs101 + take_cs102 + take_cs211 + take_cs212 + take_free_elective + take_free_elective_2
  weak_grades: 0.278 * take_math101 + 0.278 * take_cs101 + 0.278 * take_cs101l + 0.278 * take_cs102 + 0.278 * take_cs211
    + 0.278 * take_cs212 + 0.278 * take_free_elective + 0.278 * take_free_elective_2
  out_of_order: (not math101 and not take_math101) + (cs101 == not_passed and not take_cs101) + 0.27 * (not math101
    and not take_math101) + 0.27 * (cs101 == not_passed and not take_cs101) + 0.07 * (not cs101l and not take_cs101l)
    + (credits_done >= 5) * (0.27 * (not cs102 and not take_cs102) + 0.2 * (not free_elective and not take_free_elective)
    + 0.2 * (not free_elective_2 and not take_free_elective_2))
  standing_6: credits_done >= 6
  junior_standing: credits_done >= 11
  applications_met: cs211 + cs212 >= 1
  applications_room: max(0, 1 - (cs211 + cs212))
  cs101_needed: not cs102 and not (cs101 >= b_or_better)
  applications_taken: take_cs211 + take_cs212
  graduated: math101 and cs101 >= passed and cs101l and cs102 and free_elective and free_elective_2 and applications_met
  on_time: graduated and term <= target + 1

dynamics:
  season: spring if season == fall else fall
  term: up(term)

actions:
  take_math101: {when: not math101, effects: {math101: {true: 0.893, false: rest}}, priority: 6}
  take_cs101:
    when: cs101 == not_passed or cs101_needed
    effects: {cs101: {'max(cs101, passed)': 0.247, b_or_better: 0.646, cs101: rest}}
    with: [take_cs101l]
    priority: 8
  take_cs101l:
    when: not cs101l
    effects: {cs101l: {true: 0.893, false: rest}}
    with: [take_cs101]
    priority: 7
  take_cs102:
    when: not cs102 and cs101 >= b_or_better
    effects: {cs102: {true: 0.893, false: rest}}
    with: [take_math101]
    priority: 5
  take_cs211:
    when: not cs211 and (cs102 or math101) and standing_6 and season == fall
    effects: {cs211: {true: 0.893, false: rest}}
    priority: 1 if applications_room > 0 else 0
  take_cs212:
    when: not cs212 and cs102 and junior_standing
    effects: {cs212: {true: 0.893, false: rest}}
    priority: 2 if applications_room > 0 else 0
  take_free_elective:
    when: not free_elective
    effects: {free_elective: {true: 0.893, false: rest}}
    priority: 4
  take_free_elective_2:
    when: not free_elective_2
    effects: {free_elective_2: {true: 0.893, false: rest}}
    with: [take_free_elective]
    priority: 3

choose:
  min: 0
  max: 12
  when: credits_taken <= credit_cap and courses_taken <= course_cap and applications_taken <= applications_room
end: graduated
plausible:
- not cs102 or cs101 >= passed
- not cs211 or cs102 or math101
- not cs212 or cs102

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
    math_course: {is_a: course, label: MATH course}
    take_math101:
      is_a: math_course
      label: MATH 101
      aliases: [Calculus I]
      about: MATH 101 is Calculus I, 4 credits.
    cs_course: {is_a: course, label: CS course}
    take_cs101:
      is_a: cs_course
      label: CS 101
      aliases: [Programming]
      about: CS 101 is Programming, 4 credits.
    take_cs101l:
      is_a: cs_course
      label: CS 101L
      aliases: [Programming Lab]
      about: CS 101L is Programming Lab, 1 credit.
    take_cs102:
      is_a: cs_course
      label: CS 102
      aliases: [Data Structures]
      about: 'CS 102 is Data Structures, 4 credits. I can''t check all that the catalogue asks for it: “CS 101 (B
        or better); admission”.'
    take_cs211:
      is_a: cs_course
      label: CS 211
      aliases: [Databases]
      about: CS 211 is Databases, 3 credits.
    take_cs212:
      is_a: cs_course
      label: CS 212
      aliases: [Graphics]
      about: CS 212 is Graphics, 3 credits.
    free_elective_slot:
      is_a: course
      label: Free elective
      about: The degree has 2 such slots, and any of them will do.
    take_free_elective:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
    take_free_elective_2:
      is_a: free_elective_slot
      label: Free elective
      about: Free elective is a slot of 3 credits, for a course of your choice.
  components: {degree: {label: degree, about: The degree takes 22 credits.}}
  variables:
    course_result:
      label: course result
      of: degree
      values: {true: [passed, done], false: [not passed], not_passed: [not passed]}
      phrases: {true: '{label} passed', false: '{label} not passed'}
    math101: {is_a: course_result, label: MATH 101, aliases: [Calculus I]}
    cs101:
      is_a: course_result
      label: CS 101
      aliases: [Programming]
      values:
        not_passed: [not passed]
        passed: [passed below B]
        b_or_better: [passed with B or better]
      phrases:
        not_passed: '{label} not passed'
        passed: '{label} passed below B'
        b_or_better: '{label} passed with B or better'
    cs101l: {is_a: course_result, label: CS 101L, aliases: [Programming Lab]}
    cs102: {is_a: course_result, label: CS 102, aliases: [Data Structures]}
    cs211: {is_a: course_result, label: CS 211, aliases: [Databases]}
    cs212: {is_a: course_result, label: CS 212, aliases: [Graphics]}
    free_elective: {is_a: course_result, label: Free elective}
    free_elective_2: {is_a: course_result, label: Free elective}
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
    applications_met: {label: the Applications requirement}
    applications_room: {label: the courses still needed for Applications}
    cs101_needed: {label: CS 101 being needed for a later course}
    applications_taken: {label: the courses taken for Applications}
    standing_6:
      label: 6 credits passed (my assumption, not a catalogue rule)
      about: This is inferred from the course's level or title; an adviser may waive it.
    junior_standing: {label: junior standing (11 credits)}

situations:
  second_year:
    about: You have passed the usual first-year courses.
    state:
      math101: true
      cs101: b_or_better
      cs101l: true
      cs102: true
      free_elective: true
      free_elective_2: true
      term: 3
  final_year:
    about: You have kept to the usual plan, and are starting your last year.
    state:
      math101: true
      cs101: b_or_better
      cs101l: true
      cs102: true
      free_elective: true
      free_elective_2: true
      term: 3
  part_time:
    about: You are a new student taking up to 9 credits a term, with twice the usual time.
    state: {credit_cap: 9, target: 6}

curriculum:
  passing_grade: C-
  on_time: on_time
  settings:
    credit_cap: credit_cap
    course_cap: course_cap
    season: season
    term: term
    target: target
  requirements: {Applications: {courses: 1, from: [cs211, cs212]}}
  courses:
    math101: {code: MATH 101, title: Calculus I, usual_term: 1, pass_rate: 0.893, credits: 4}
    cs101:
      code: CS 101
      title: Programming
      corequisites: [cs101l]
      usual_term: 1
      grades: [C-, B]
      pass_rate: 0.893
      credits: 4
    cs101l:
      code: CS 101L
      title: Programming Lab
      corequisites: [cs101]
      usual_term: 1
      pass_rate: 0.893
      credits: 1
    cs102:
      code: CS 102
      title: Data Structures
      needs: {course: cs101, grade: B}
      corequisites: [math101]
      usual_term: 2
      pass_rate: 0.893
      credits: 4
    cs211:
      code: CS 211
      title: Databases
      offered: [fall]
      needs: {any: [cs102, math101]}
      standing: standing_6
      pass_rate: 0.893
      credits: 3
      required: false
    cs212:
      code: CS 212
      title: Graphics
      needs: cs102
      standing: junior_standing
      usual_term: 3
      pass_rate: 0.893
      credits: 3
      required: false
    free_elective:
      title: Free elective
      slot: Free elective
      usual_term: 2
      pass_rate: 0.893
      credits: 3
    free_elective_2:
      title: Free elective
      slot: Free elective
      usual_term: 2
      pass_rate: 0.893
      credits: 3
