# Course advising, after Khan, Poupart and Black, "Automated Explanations for MDP Policies".
# A demonstration, not the advice of any university.
#
# DATA, on the University of Illinois Urbana-Champaign:
#   - Grade counts for 2016-2019, released by the university and collected in github.com/wadefagen/datasets.
#     A course is taken to run in the seasons for which it has grades.
#   - Titles, credit hours and prerequisites from the fall 2019 catalog, as collected in
#     github.com/illinois/prerequisites-dataset.
# ASSUMPTIONS, all ours:
#   - The degree requirements, the two specialties, and every reward.
#   - A pass is a C- or better. A D, an F or a withdrawal leaves the course to be taken again.
#   - The effect of a C in a prerequisite (`setback`). Everyone else gets the course's average odds.
#   - CS 125 and the supporting mathematics are done, except MATH 415, so CS 450 needs CS 357.
#   - CS 374 stands in for CS 373, which the catalog names as a prerequisite but does not list.
format: 1
title: Choosing computer science courses
about: >-
  You are a CS student taking two courses a term, for up to three terms, starting in fall.
  Prerequisites and grade figures are University of Illinois data (2016-2019). The degree rules, the C-
  pass mark and the effect of weak grades are our assumptions. This is a demonstration, not the
  university's advice.
step_name: term
horizon: 3

# A course keeps its grade only if a later course builds on it: weak is a C, strong is an A or a B.
variables:
  cs173: [not_passed, weak, strong]
  cs225: [not_passed, weak, strong]
  cs233: [not_passed, weak, strong]
  cs241: [not_passed, weak, strong]
  cs357: [not_passed, weak, strong]
  cs361: bool
  cs374: [not_passed, weak, strong]
  cs421: bool
  cs423: bool
  cs425: bool
  cs438: bool
  cs461: [not_passed, weak, strong]
  cs460: bool
  cs411: bool
  cs412: bool
  cs440: [not_passed, weak, strong]
  cs446: bool
  cs418: bool
  cs427: bool
  cs465: bool
  cs450: bool

start: {cs173: strong, cs225: strong, cs233: strong, cs241: strong, cs357: weak, cs361: true, cs418: true}

define:
  fall: step % 2 == 0
  spring: step % 2 == 1
  # Assumed: after a C in a prerequisite, a C and a failure are each this many times as likely.
  setback: 1.5

  core_done: >-
    cs173 >= weak and cs225 >= weak and cs233 >= weak and cs241 >= weak and
    cs357 >= weak and cs361 and cs374 >= weak and cs421
  core_left: >-
    (cs173 < weak) + (cs225 < weak) + (cs233 < weak) + (cs241 < weak) +
    (cs357 < weak) + (not cs361) + (cs374 < weak) + (not cs421)
  systems_done: cs423 or cs425 or cs438 or cs461 >= weak or cs460
  ai_and_data_done: cs411 or cs412 or cs440 >= weak or cs446
  breadth_done: systems_done and ai_and_data_done
  electives_passed: >-
    cs423 + cs425 + cs438 + (cs461 >= weak) + cs460 + cs411 + cs412 + (cs440 >= weak) + cs446 +
    cs418 + cs427 + cs465 + cs450
  electives_done: electives_passed >= 4
  graduated: core_done and breadth_done and electives_done
  specialty_done: (cs440 >= weak and cs446) or (cs461 >= weak and cs460)

  strong_this_term: >-
    (take_cs173 and cs173_grade == strong) + (take_cs225 and cs225_grade == strong) +
    (take_cs233 and cs233_grade == strong) + (take_cs241 and cs241_grade == strong) +
    (take_cs357 and cs357_grade == strong) + (take_cs361 and cs361_grade == strong) +
    (take_cs374 and cs374_grade == strong) + (take_cs421 and cs421_grade == strong) +
    (take_cs423 and cs423_grade == strong) + (take_cs425 and cs425_grade == strong) +
    (take_cs438 and cs438_grade == strong) + (take_cs461 and cs461_grade == strong) +
    (take_cs460 and cs460_grade == strong) + (take_cs411 and cs411_grade == strong) +
    (take_cs412 and cs412_grade == strong) + (take_cs440 and cs440_grade == strong) +
    (take_cs446 and cs446_grade == strong) + (take_cs418 and cs418_grade == strong) +
    (take_cs427 and cs427_grade == strong) + (take_cs465 and cs465_grade == strong) +
    (take_cs450 and cs450_grade == strong)
  failed_this_term: >-
    (take_cs173 and cs173_grade == not_passed) + (take_cs225 and cs225_grade == not_passed) +
    (take_cs233 and cs233_grade == not_passed) + (take_cs241 and cs241_grade == not_passed) +
    (take_cs357 and cs357_grade == not_passed) + (take_cs361 and cs361_grade == not_passed) +
    (take_cs374 and cs374_grade == not_passed) + (take_cs421 and cs421_grade == not_passed) +
    (take_cs423 and cs423_grade == not_passed) + (take_cs425 and cs425_grade == not_passed) +
    (take_cs438 and cs438_grade == not_passed) + (take_cs461 and cs461_grade == not_passed) +
    (take_cs460 and cs460_grade == not_passed) + (take_cs411 and cs411_grade == not_passed) +
    (take_cs412 and cs412_grade == not_passed) + (take_cs440 and cs440_grade == not_passed) +
    (take_cs446 and cs446_grade == not_passed) + (take_cs418 and cs418_grade == not_passed) +
    (take_cs427 and cs427_grade == not_passed) + (take_cs465 and cs465_grade == not_passed) +
    (take_cs450 and cs450_grade == not_passed)

# The grade that each course would bring this term. The fractions are counts of real grades; a case
# without `observed` rests on the assumed setback.
chance:
  cs173_grade:
    - {then: {not_passed: 313/4131, weak: 611/4131, strong: 3207/4131}, observed: 4131}
  cs225_grade:
    - if: cs173 == weak
      then: {not_passed: setback * 623/5268, weak: setback * 504/5268, strong: rest}
    - {then: {not_passed: 623/5268, weak: 504/5268, strong: 4141/5268}, observed: 5268}
  cs233_grade:
    - if: cs173 == weak
      then: {not_passed: setback * 269/2259, weak: setback * 280/2259, strong: rest}
    - {then: {not_passed: 269/2259, weak: 280/2259, strong: 1710/2259}, observed: 2259}
  cs241_grade:
    - if: cs225 == weak or cs233 == weak
      then: {not_passed: setback * 391/2138, weak: setback * 387/2138, strong: rest}
    - {then: {not_passed: 391/2138, weak: 387/2138, strong: 1360/2138}, observed: 2138}
  cs357_grade:
    - {then: {not_passed: 252/2785, weak: 461/2785, strong: 2072/2785}, observed: 2785}
  cs361_grade:
    - {then: {not_passed: 56/612, weak: 59/612, strong: 497/612}, observed: 612}
  cs374_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 481/3121, weak: setback * 931/3121, strong: rest}
    - {then: {not_passed: 481/3121, weak: 931/3121, strong: 1709/3121}, observed: 3121}
  cs421_grade:
    - if: cs233 == weak or cs374 == weak
      then: {not_passed: setback * 90/1953, weak: setback * 176/1953, strong: rest}
    - {then: {not_passed: 90/1953, weak: 176/1953, strong: 1687/1953}, observed: 1953}
  cs423_grade:
    - if: cs241 == weak
      then: {not_passed: setback * 17/341, weak: setback * 39/341, strong: rest}
    - {then: {not_passed: 17/341, weak: 39/341, strong: 285/341}, observed: 341}
  cs425_grade:
    - if: cs241 == weak
      then: {not_passed: setback * 78/1861, weak: setback * 123/1861, strong: rest}
    - {then: {not_passed: 78/1861, weak: 123/1861, strong: 1660/1861}, observed: 1861}
  cs438_grade:
    - if: cs241 == weak
      then: {not_passed: setback * 82/674, weak: setback * 79/674, strong: rest}
    - {then: {not_passed: 82/674, weak: 79/674, strong: 513/674}, observed: 674}
  cs461_grade:
    - if: cs241 == weak
      then: {not_passed: setback * 83/1217, weak: setback * 197/1217, strong: rest}
    - {then: {not_passed: 83/1217, weak: 197/1217, strong: 937/1217}, observed: 1217}
  cs460_grade:
    - if: cs461 == weak
      then: {not_passed: setback * 21/375, weak: setback * 15/375, strong: rest}
    - {then: {not_passed: 21/375, weak: 15/375, strong: 339/375}, observed: 375}
  cs411_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 70/1725, weak: setback * 77/1725, strong: rest}
    - {then: {not_passed: 70/1725, weak: 77/1725, strong: 1578/1725}, observed: 1725}
  cs412_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 70/1559, weak: setback * 146/1559, strong: rest}
    - {then: {not_passed: 70/1559, weak: 146/1559, strong: 1343/1559}, observed: 1559}
  cs440_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 109/2213, weak: setback * 250/2213, strong: rest}
    - {then: {not_passed: 109/2213, weak: 250/2213, strong: 1854/2213}, observed: 2213}
  cs446_grade:
    - if: cs374 == weak or cs440 == weak
      then: {not_passed: setback * 53/1169, weak: setback * 38/1169, strong: rest}
    - {then: {not_passed: 53/1169, weak: 38/1169, strong: 1078/1169}, observed: 1169}
  cs418_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 95/1052, weak: setback * 125/1052, strong: rest}
    - {then: {not_passed: 95/1052, weak: 125/1052, strong: 832/1052}, observed: 1052}
  cs427_grade:
    - if: cs225 == weak or cs374 == weak
      then: {not_passed: setback * 9/486, weak: setback * 43/486, strong: rest}
    - {then: {not_passed: 9/486, weak: 43/486, strong: 434/486}, observed: 486}
  cs465_grade:
    - if: cs225 == weak
      then: {not_passed: setback * 22/1185, weak: setback * 89/1185, strong: rest}
    - {then: {not_passed: 22/1185, weak: 89/1185, strong: 1074/1185}, observed: 1185}
  cs450_grade:
    - if: cs357 == weak
      then: {not_passed: setback * 79/1049, weak: setback * 174/1049, strong: rest}
    - {then: {not_passed: 79/1049, weak: 174/1049, strong: 796/1049}, observed: 1049}

actions:
  take_cs173:
    when: cs173 == not_passed
    effects: {cs173: cs173_grade}
  take_cs225:
    when: cs225 == not_passed and cs173 >= weak
    effects: {cs225: cs225_grade}
  take_cs233:
    when: cs233 == not_passed and cs173 >= weak
    with: [take_cs225]
    effects: {cs233: cs233_grade}
  take_cs241:
    when: cs241 == not_passed and cs225 >= weak and cs233 >= weak
    effects: {cs241: cs241_grade}
  take_cs357:
    when: cs357 == not_passed
    effects: {cs357: cs357_grade}
  take_cs361:
    when: not cs361
    effects: {cs361: cs361_grade != not_passed}
  take_cs374:
    when: cs374 == not_passed and cs225 >= weak
    effects: {cs374: cs374_grade}
  take_cs421:
    when: not cs421 and cs233 >= weak and cs374 >= weak
    effects: {cs421: cs421_grade != not_passed}
  take_cs423:
    when: not cs423 and cs241 >= weak and spring
    effects: {cs423: cs423_grade != not_passed}
  take_cs425:
    when: not cs425 and cs241 >= weak
    effects: {cs425: cs425_grade != not_passed}
  take_cs438:
    when: not cs438 and cs241 >= weak
    effects: {cs438: cs438_grade != not_passed}
  take_cs461:
    when: cs461 == not_passed and cs241 >= weak
    effects: {cs461: cs461_grade}
  take_cs460:
    when: not cs460 and cs461 >= weak and spring
    effects: {cs460: cs460_grade != not_passed}
  take_cs411:
    when: not cs411 and cs225 >= weak
    effects: {cs411: cs411_grade != not_passed}
  take_cs412:
    when: not cs412 and cs225 >= weak
    effects: {cs412: cs412_grade != not_passed}
  take_cs440:
    when: cs440 == not_passed and cs225 >= weak
    effects: {cs440: cs440_grade}
  take_cs446:
    when: not cs446 and cs374 >= weak and cs440 >= weak
    effects: {cs446: cs446_grade != not_passed}
  take_cs418:
    when: not cs418 and cs225 >= weak
    effects: {cs418: cs418_grade != not_passed}
  take_cs427:
    when: not cs427 and cs225 >= weak and cs374 >= weak and fall
    effects: {cs427: cs427_grade != not_passed}
  take_cs465:
    when: not cs465 and cs225 >= weak
    effects: {cs465: cs465_grade != not_passed}
  take_cs450:
    when: not cs450 and cs357 >= weak
    effects: {cs450: cs450_grade != not_passed}

# One course alone is allowed, so that a student with only one left to take has a choice.
choose: {min: 1, max: 2}
end: graduated

plausible:
  # No course without its prerequisites.
  - cs225 == not_passed or cs173 >= weak
  - cs233 == not_passed or cs173 >= weak
  - cs241 == not_passed or cs225 >= weak and cs233 >= weak
  - cs374 == not_passed or cs225 >= weak
  - not cs421 or cs233 >= weak and cs374 >= weak
  - not cs423 or cs241 >= weak
  - not cs425 or cs241 >= weak
  - not cs438 or cs241 >= weak
  - cs461 == not_passed or cs241 >= weak
  - not cs460 or cs461 >= weak
  - not cs411 or cs225 >= weak
  - not cs412 or cs225 >= weak
  - cs440 == not_passed or cs225 >= weak
  - not cs446 or cs374 >= weak and cs440 >= weak
  - not cs418 or cs225 >= weak
  - not cs427 or cs225 >= weak and cs374 >= weak
  - not cs465 or cs225 >= weak
  - not cs450 or cs357 >= weak
  # A course once passed stays passed, so what matters most is a grade or a course still ahead.
  - cs173 >= weak
  - cs225 >= weak
  - cs233 >= weak
  - cs241 >= weak
  - cs357 >= weak
  - cs361
  - cs374 >= weak
  - cs421
  - cs423
  - cs425
  - cs438
  - cs461 >= weak
  - cs460
  - cs411
  - cs412
  - cs440 >= weak
  - cs446
  - cs418
  - cs427
  - cs465
  - cs450

rewards:
  strong_grades:
    - {reward: 3 * strong_this_term, label: A or B grades}
  failed_courses:
    - {reward: -5 * failed_this_term, label: failed courses}
  workload:
    - if: take_cs225 + take_cs233 + take_cs241 + take_cs374 + take_cs461 == 2
      reward: -2
      label: taking two four-credit courses at once
  # A term costs more than its grades can earn, so it never pays to put off graduating.
  time:
    - {reward: -25, label: paying for a term}

final_rewards:
  graduation:
    - {if: graduated, reward: 100, label: graduating on time}
  core_requirement:
    - {if: core_done, reward: 20, label: finishing the core courses}
  breadth_requirement:
    - {if: breadth_done, reward: 20, label: covering both breadth areas}
  elective_requirement:
    - {if: electives_done, reward: 15, label: passing four electives}
  specialty:
    - {if: specialty_done, reward: 10, label: completing a specialty}
  # Without this, a student who cannot finish in time would be sent to easy electives instead of the core.
  backlog:
    - {reward: -30 * core_left, label: core courses left over}

frames:
  # Course, then area, then kind of requirement.
  actions:
    core_course:
      label: core course
      aliases: [required course]
      about: You need every core course to graduate.
      affects: [core]
    breadth_course:
      label: breadth course
      about: Breadth courses spread your electives over different fields.
    elective_course:
      label: free elective
      about: Free electives let you follow your interests.
      affects: [elective_total]
    programming_course:
      is_a: core_course
      label: programming course
      about: Programming courses show how software runs on a real machine.
    theory_course:
      is_a: core_course
      label: theory course
      aliases: [theory, math course]
      about: Theory courses give the mathematics behind the rest.
    systems_course:
      is_a: breadth_course
      label: systems course
      aliases: [systems]
      about: Systems courses study the software that other programs depend on.
      affects: [systems_breadth, elective_total]
    security_course:
      is_a: systems_course
      label: security course
      aliases: [security track]
      about: Security courses count as systems courses. CS 461 with CS 460 makes a specialty.
    ai_course:
      is_a: breadth_course
      label: AI course
      aliases: [AI track]
      about: AI courses build programs that reason and learn. CS 440 with CS 446 makes a specialty.
      affects: [ai_and_data_breadth, elective_total]
    data_course:
      is_a: breadth_course
      label: data course
      aliases: [data science]
      about: Data courses turn large amounts of data into answers.
      affects: [ai_and_data_breadth, elective_total]
    design_course:
      is_a: elective_course
      label: design course
      about: Design courses are about building software for people to use.
    scientific_course:
      is_a: elective_course
      label: scientific computing course
      aliases: [scientific computing]
      about: Scientific computing serves physics and engineering.
    take_cs173:
      is_a: theory_course
      label: take CS 173
      aliases: [Discrete Structures, discrete math, discrete maths, discrete]
      about: CS 173, Discrete Structures, teaches logic, proofs and counting.
    take_cs225:
      is_a: programming_course
      label: take CS 225
      aliases: [Data Structures]
      about: CS 225, Data Structures, teaches lists, trees and graphs.
    take_cs233:
      is_a: programming_course
      label: take CS 233
      aliases: [Computer Architecture, architecture, comp arch]
      about: CS 233, Computer Architecture, shows how a processor runs a program.
    take_cs241:
      is_a: programming_course
      label: take CS 241
      aliases: [System Programming, systems programming]
      about: CS 241, System Programming, teaches processes, threads and memory.
    take_cs357:
      is_a: theory_course
      label: take CS 357
      aliases: [Numerical Methods, Numerical Methods I, numerics]
      about: CS 357, Numerical Methods, teaches computing with real numbers.
    take_cs361:
      is_a: theory_course
      label: take CS 361
      aliases: [Probability and Statistics, prob and stats, statistics, stats]
      about: CS 361, Probability and Statistics, teaches reasoning from data.
    take_cs374:
      is_a: theory_course
      label: take CS 374
      aliases: [Algorithms, algo, algos, models of computation, intro to algorithms]
      about: CS 374, Algorithms, teaches how to design algorithms and prove them right.
    take_cs421:
      is_a: programming_course
      label: take CS 421
      aliases: [Programming Languages and Compilers, programming languages, compilers, PL]
      about: CS 421, Programming Languages and Compilers, shows how languages are built.
    take_cs423:
      is_a: systems_course
      label: take CS 423
      aliases: [Operating Systems Design, operating systems, OS]
      about: CS 423, Operating Systems Design, looks inside a kernel. It runs only in spring.
    take_cs425:
      is_a: systems_course
      label: take CS 425
      aliases: [Distributed Systems, distributed, distributed computing]
      about: CS 425, Distributed Systems, is about making many computers work as one.
    take_cs438:
      is_a: systems_course
      label: take CS 438
      aliases: [Communication Networks, networks, networking, computer networks]
      about: CS 438, Communication Networks, shows how the internet moves data.
    take_cs461:
      is_a: security_course
      label: take CS 461
      aliases: [Computer Security, Computer Security I, security, cybersecurity]
      about: CS 461, Computer Security, studies attacks and defenses.
    take_cs460:
      is_a: security_course
      label: take CS 460
      aliases: [Security Laboratory, security lab]
      about: CS 460, Security Laboratory, practices defending real systems. It runs only in spring.
    take_cs411:
      is_a: data_course
      label: take CS 411
      aliases: [Database Systems, databases, database, DB, SQL]
      about: CS 411, Database Systems, teaches how to store and query data.
    take_cs412:
      is_a: data_course
      label: take CS 412
      aliases: [Data Mining, intro to data mining]
      about: CS 412, Data Mining, finds patterns in large data sets.
    take_cs440:
      is_a: ai_course
      label: take CS 440
      aliases: [Artificial Intelligence, AI]
      about: CS 440, Artificial Intelligence, teaches search, planning and reasoning.
    take_cs446:
      is_a: ai_course
      label: take CS 446
      aliases: [Machine Learning, ML]
      about: CS 446, Machine Learning, is about programs that learn from examples.
    take_cs418:
      is_a: design_course
      label: take CS 418
      aliases: [Interactive Computer Graphics, computer graphics, graphics]
      about: CS 418, Interactive Computer Graphics, teaches how to draw and animate 3-D scenes.
    take_cs427:
      is_a: design_course
      label: take CS 427
      aliases: [Software Engineering, Software Engineering I, SWE]
      about: CS 427, Software Engineering, is about building large programs. It runs only in fall.
    take_cs465:
      is_a: design_course
      label: take CS 465
      aliases: [User Interface Design, user interfaces, UI, UI design, UX, HCI]
      about: CS 465, User Interface Design, is a team project on making software easy to use.
    take_cs450:
      is_a: scientific_course
      label: take CS 450
      aliases: [Numerical Analysis]
      about: CS 450, Numerical Analysis, solves equations by computer and bounds the error.

  components:
    degree:
      label: degree
      aliases: [major, program]
      about: This degree is our own small version of a CS major. On time means within the three terms.
    requirement:
      is_a: degree
      label: degree requirement
      aliases: [requirements, graduation requirements]
      about: To graduate you need all eight core courses, both breadth areas and four electives.
    core:
      is_a: requirement
      label: core
      about: The core is CS 173, 225, 233, 241, 357, 361, 374 and 421.
    breadth:
      is_a: requirement
      label: breadth
      about: Breadth takes one systems course and one AI or data course. Both also count as electives.
    systems_breadth:
      is_a: breadth
      label: systems requirement
      about: Any one of CS 423, 425, 438, 460 and 461 covers systems.
    ai_and_data_breadth:
      is_a: breadth
      label: AI and data requirement
      about: Any one of CS 411, 412, 440 and 446 covers AI and data.
    elective_total:
      is_a: requirement
      label: elective requirement
      aliases: [electives]
      about: You need four electives. Every course outside the core counts as one.

  variables:
    record:
      label: academic record
      aliases: [transcript]
      about: Your record decides which courses you may take and what is left to do.
    course_result:
      is_a: record
      label: course result
      aliases: [pass mark, passing grade]
      about: We assume that a pass takes a C- or better. A failed course can be taken again.
    course_credit:
      is_a: course_result
      label: course credit
      about: Where no later course builds on it, any passing grade serves equally well.
      values:
        false: [not passed, failed, fail, flunked, withdrew, dropped, not taken, untaken, a D, an F]
        true: [passed, pass, done, taken, completed, finished, aced, an A, a B, a C]
      phrases: {false: "{label} not yet passed", true: "a pass in {label}"}
    prerequisite_grade:
      is_a: course_result
      label: prerequisite grade
      about: We assume that a C in a prerequisite makes a poor grade in the next course 1.5 times as likely.
      values:
        not_passed: [not passed, failed, fail, flunked, withdrew, dropped, not taken, untaken, a D, an F]
        weak: [a C, weak grade, low grade, poor grade, barely passed, scraped through]
        strong: [an A or B, an A, a B, strong grade, good grade, high grade, aced, passed, done]
      phrases: {not_passed: "{label} not yet passed", weak: "a C in {label}", strong: "an A or B in {label}"}
    cs173:
      is_a: prerequisite_grade
      of: core
      label: CS 173
      aliases: [Discrete Structures, discrete math, discrete maths, discrete]
      about: CS 173 is required, and opens CS 225 and CS 233.
    cs225:
      is_a: prerequisite_grade
      of: core
      label: CS 225
      aliases: [Data Structures]
      about: CS 225 is required, and nearly every later course builds on it.
    cs233:
      is_a: prerequisite_grade
      of: core
      label: CS 233
      aliases: [Computer Architecture, architecture, comp arch]
      about: CS 233 is required, and opens CS 241.
    cs241:
      is_a: prerequisite_grade
      of: core
      label: CS 241
      aliases: [System Programming, systems programming]
      about: CS 241 is required, and every systems course builds on it.
    cs357:
      is_a: prerequisite_grade
      of: core
      label: CS 357
      aliases: [Numerical Methods, Numerical Methods I, numerics]
      about: CS 357 is required, and opens CS 450.
    cs361:
      is_a: course_credit
      of: core
      label: CS 361
      aliases: [Probability and Statistics, prob and stats, statistics, stats]
      about: CS 361 is required, but no course here builds on it.
    cs374:
      is_a: prerequisite_grade
      of: core
      label: CS 374
      aliases: [Algorithms, algo, algos, models of computation, intro to algorithms]
      about: CS 374 is required, and so is CS 421, which has to wait for it.
    cs421:
      is_a: course_credit
      of: core
      label: CS 421
      aliases: [Programming Languages and Compilers, programming languages, compilers, PL]
      about: CS 421 is required, and ends the longest chain of required courses.
    cs423:
      is_a: course_credit
      of: systems_breadth
      label: CS 423
      aliases: [Operating Systems Design, operating systems, OS]
      about: CS 423 is one way to meet the systems requirement.
    cs425:
      is_a: course_credit
      of: systems_breadth
      label: CS 425
      aliases: [Distributed Systems, distributed, distributed computing]
      about: CS 425 is one way to meet the systems requirement.
    cs438:
      is_a: course_credit
      of: systems_breadth
      label: CS 438
      aliases: [Communication Networks, networks, networking, computer networks]
      about: CS 438 is one way to meet the systems requirement.
    cs461:
      is_a: prerequisite_grade
      of: systems_breadth
      label: CS 461
      aliases: [Computer Security, Computer Security I, security, cybersecurity]
      about: CS 461 meets the systems requirement, and starts the security specialty.
    cs460:
      is_a: course_credit
      of: systems_breadth
      label: CS 460
      aliases: [Security Laboratory, security lab]
      about: CS 460 completes the security specialty.
    cs411:
      is_a: course_credit
      of: ai_and_data_breadth
      label: CS 411
      aliases: [Database Systems, databases, database, DB, SQL]
      about: CS 411 is one way to meet the AI and data requirement.
    cs412:
      is_a: course_credit
      of: ai_and_data_breadth
      label: CS 412
      aliases: [Data Mining, intro to data mining]
      about: CS 412 is one way to meet the AI and data requirement.
    cs440:
      is_a: prerequisite_grade
      of: ai_and_data_breadth
      label: CS 440
      aliases: [Artificial Intelligence, AI]
      about: CS 440 meets the AI and data requirement, and starts the AI specialty.
    cs446:
      is_a: course_credit
      of: ai_and_data_breadth
      label: CS 446
      aliases: [Machine Learning, ML]
      about: CS 446 completes the AI specialty.
    cs418:
      is_a: course_credit
      of: elective_total
      label: CS 418
      aliases: [Interactive Computer Graphics, computer graphics, graphics]
      about: CS 418 counts as one of your four electives.
    cs427:
      is_a: course_credit
      of: elective_total
      label: CS 427
      aliases: [Software Engineering, Software Engineering I, SWE]
      about: CS 427 counts as one of your four electives.
    cs465:
      is_a: course_credit
      of: elective_total
      label: CS 465
      aliases: [User Interface Design, user interfaces, UI, UI design, UX, HCI]
      about: CS 465 counts as one of your four electives.
    cs450:
      is_a: course_credit
      of: elective_total
      label: CS 450
      aliases: [Numerical Analysis]
      about: CS 450 counts as one of your four electives.

  rewards:
    strong_grades:
      label: good grades
      aliases: [grades, GPA, marks, high grades]
      about: Each A or B counts in a plan's favor. The odds are averages over each course's past students.
    failed_courses:
      label: failed courses
      aliases: [failing, failures, retakes, difficulty, easy courses, easy classes]
      about: A D, an F or a withdrawal uses up a place in your plan and earns nothing.
    workload:
      label: workload
      aliases: [heavy load, heavy term, effort, stress]
      about: CS 225, 233, 241, 374 and 461 carry four credit hours each, so two of them make a heavy term.
    time:
      label: time to graduate
      aliases: [tuition, fees, graduating early, finishing early]
      about: Every term costs time and money, so finishing sooner is better.
    graduation:
      label: graduation
      aliases: [graduate, graduating, finishing on time]
      about: Graduating by the end of the third term counts for more than anything else.
    core_requirement: {label: core courses, about: Finishing the core counts even if the degree runs late.}
    breadth_requirement: {label: breadth areas, about: Covering both areas counts even if the degree runs late.}
    elective_requirement: {label: elective courses, about: Four electives count even if the degree runs late.}
    backlog:
      label: leftover core courses
      about: Each core course still to pass after the third term delays the degree further.
    specialty:
      label: specialty
      aliases: [specialization, specialisation, concentration, depth]
      about: A specialty is an optional pair, CS 440 then 446 for AI, or CS 461 then 460 for security.

  defines:
    fall: {label: a fall term, aliases: [autumn], about: The first and third terms are in fall.}
    spring: {label: a spring term, about: The second term is in spring.}
    setback:
      label: the setback from a weak prerequisite
      about: We assume that a C in a prerequisite makes a C or a failure 1.5 times as likely.
    core_done: {label: a finished core}
    core_left: {label: the number of core courses still to pass}
    systems_done: {label: a pass in a systems course}
    ai_and_data_done: {label: a pass in an AI or data course}
    breadth_done: {label: a pass in both breadth areas}
    electives_passed: {label: the number of electives passed}
    electives_done: {label: four passed electives}
    graduated: {label: a finished degree}
    specialty_done: {label: a finished specialty}
    strong_this_term: {label: the number of A or B grades in a term}
    failed_this_term: {label: the number of courses failed in a term}

schematic: |
  CORE: all eight  SYSTEMS: one
  173 {cs173}   423 {cs423}
  225 {cs225}   425 {cs425}
  233 {cs233}   438 {cs438}
  241 {cs241}   461 {cs461}
  357 {cs357}   460 {cs460}
  361 {cs361}   AI AND DATA: one
  374 {cs374}   411 {cs411}
  421 {cs421}   412 {cs412}
                   440 {cs440}
                   446 {cs446}
  OTHER ELECTIVES (four in all)
  418 {cs418}   450 {cs450}
  427 {cs427}   465 {cs465}

situations:
  weak_in_systems:
    about: You got a C in CS 241, System Programming, and every systems course builds on it.
    state: {cs241: weak}
  behind_on_core:
    about: You still need CS 241 as well as CS 374 and CS 421, but have passed two electives.
    state: {cs241: not_passed, cs411: true}
  failed_algorithms:
    about: It is spring. You failed CS 374 in the fall, but did well in CS 440.
    state: {cs440: strong, step: 1}
  security_track:
    about: It is spring, the only term for the security lab. You did well in CS 374 and CS 461.
    state: {cs374: strong, cs461: strong, step: 1}
  ahead_of_schedule:
    about: You have already passed CS 374, so you could graduate a term early.
    state: {cs374: strong}
  one_term_left:
    about: It is your last term. You still need CS 421 and a systems course.
    state: {cs374: weak, cs440: strong, cs411: true, step: 2}

# The same courses once more, for reading student records and answering questions about them. The planner
# does not read this. A course whose credit hours vary is given 3.
curriculum:
  passing_grade: C-
  on_time: graduated
  rates_from: grades at the University of Illinois, 2016-2019
  requirements:
    Systems: {courses: 1, from: [cs423, cs425, cs438, cs461, cs460]}
    AI and data: {courses: 1, from: [cs411, cs412, cs440, cs446]}
    Electives:
      courses: 4
      from: [cs423, cs425, cs438, cs461, cs460, cs411, cs412, cs440, cs446, cs418, cs427, cs465, cs450]
  courses:
    cs173: {code: CS 173, title: Discrete Structures, area: Theory, credits: 3,
            grades: [C-, B-], pass_rate: 0.9242, observed: 4131}
    cs225: {code: CS 225, title: Data Structures, area: Programming, credits: 4,
            needs: [cs173], grades: [C-, B-], pass_rate: 0.8817, observed: 5268}
    cs233: {code: CS 233, title: Computer Architecture, area: Programming, credits: 4,
            needs: [cs173], corequisites: [cs225], grades: [C-, B-], pass_rate: 0.8809, observed: 2259}
    cs241: {code: CS 241, title: System Programming, area: Programming, credits: 4,
            needs: [cs225, cs233], grades: [C-, B-], pass_rate: 0.8171, observed: 2138}
    cs357: {code: CS 357, title: Numerical Methods, area: Theory, credits: 3,
            grades: [C-, B-], pass_rate: 0.9095, observed: 2785}
    cs361: {code: CS 361, title: Probability and Statistics, area: Theory, credits: 3,
            pass_rate: 0.9085, observed: 612}
    cs374: {code: CS 374, title: Algorithms, area: Theory, credits: 4,
            needs: [cs225], grades: [C-, B-], pass_rate: 0.8459, observed: 3121}
    cs421: {code: CS 421, title: Programming Languages and Compilers, area: Programming, credits: 3,
            needs: [cs233, cs374], pass_rate: 0.9539, observed: 1953}
    cs423: {code: CS 423, title: Operating Systems Design, area: Systems, credits: 3,
            needs: [cs241], offered: [spring], pass_rate: 0.9501, observed: 341, required: false}
    cs425: {code: CS 425, title: Distributed Systems, area: Systems, credits: 3,
            needs: [cs241], pass_rate: 0.9581, observed: 1861, required: false}
    cs438: {code: CS 438, title: Communication Networks, area: Systems, credits: 3,
            needs: [cs241], pass_rate: 0.8783, observed: 674, required: false}
    cs461: {code: CS 461, title: Computer Security, area: Systems, credits: 4,
            needs: [cs241], grades: [C-, B-], pass_rate: 0.9318, observed: 1217, required: false}
    cs460: {code: CS 460, title: Security Laboratory, area: Systems, credits: 3,
            needs: [cs461], offered: [spring], pass_rate: 0.9440, observed: 375, required: false}
    cs411: {code: CS 411, title: Database Systems, area: AI and data, credits: 3,
            needs: [cs225], pass_rate: 0.9594, observed: 1725, required: false}
    cs412: {code: CS 412, title: Data Mining, area: AI and data, credits: 3,
            needs: [cs225], pass_rate: 0.9551, observed: 1559, required: false}
    cs440: {code: CS 440, title: Artificial Intelligence, area: AI and data, credits: 3,
            needs: [cs225], grades: [C-, B-], pass_rate: 0.9507, observed: 2213, required: false}
    cs446: {code: CS 446, title: Machine Learning, area: AI and data, credits: 3,
            needs: [cs374, cs440], pass_rate: 0.9547, observed: 1169, required: false}
    cs418: {code: CS 418, title: Interactive Computer Graphics, area: Design, credits: 3,
            needs: [cs225], pass_rate: 0.9097, observed: 1052, required: false}
    cs427: {code: CS 427, title: Software Engineering, area: Design, credits: 3,
            needs: [cs225, cs374], offered: [fall], pass_rate: 0.9815, observed: 486, required: false}
    cs465: {code: CS 465, title: User Interface Design, area: Design, credits: 3,
            needs: [cs225], pass_rate: 0.9814, observed: 1185, required: false}
    cs450: {code: CS 450, title: Numerical Analysis, area: Scientific computing, credits: 3,
            needs: [cs357], pass_rate: 0.9247, observed: 1049, required: false}
