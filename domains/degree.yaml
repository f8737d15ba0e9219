# Made by `mdp-tutor import catalog` from catalog.csv. Grade totals are from 2016-2019 counts released by the
# University of Illinois Urbana-Champaign and collected in github.com/wadefagen/datasets. Codes, credits and
# most prerequisites follow its 2019 catalog, as collected in github.com/illinois/prerequisites-dataset. Edit
# it freely: `mdp-tutor check FILE` names any fault, and docs/catalogues.md lists the keys.
format: 1
title: Computer science degree
about: This is a demonstration with requirements of our own, not any university's advice. Standing and some of the
  order are inferred from course numbers and titles. Pass rates come from grades at the University of Illinois,
  2016-2019. Where there is no grade data, a pass rate of 95% is an assumption.
seasons: fall, spring
terms: 8
usual_load: 15
max_load: 17
summer_load: 6
passing_grade: C-
retakes: average
rates_from: grades at the University of Illinois, 2016-2019

usual_rates:
  pass: 95%
  B-: 76.81%

standings:
  junior: 60
  senior: 90

requirements:
  Systems electives: {courses: 2, from: [CS 423, CS 425, CS 438, CS 461]}
  Application electives: {courses: 4, from: [CS 411, CS 412, CS 440, CS 446, CS 418, CS 427, CS 465]}

courses:
  CS 100:
    title: Freshman Orientation
    credits: 1
    area: Computing basics
    offered: fall
    rates: {pass: 97.61%, B-: 91.88%, observed: 1279}
  CS 125:
    title: Intro to Computer Science
    credits: 4
    area: Computing basics
    rates: {pass: 94.79%, B-: 84.72%, observed: 4644}
  CS 126:
    title: Software Design Studio
    credits: 3
    area: Computing basics
    needs: CS 125
    rates: {pass: 94.77%, B-: 89.66%, observed: 1243}
  CS 173:
    title: Discrete Structures
    credits: 3
    area: Theory
    needs: CS 125 and MATH 220
    rates: {pass: 92.41%, B-: 77.61%, observed: 4131}
  CS 210:
    title: Ethical and Professional Issues
    credits: 2
    area: Professional practice
    needs: CS 225
    standing: junior
    rates: {pass: 97.83%, B-: 94.72%, observed: 1277}
  CS 225:
    title: Data Structures
    credits: 4
    area: Programming
    needs: CS 125 and CS 173
    rates: {pass: 88.18%, B-: 78.58%, observed: 5268}
  CS 233:
    title: Computer Architecture
    credits: 4
    area: Programming
    needs: CS 125 and CS 173
    corequisites: [CS 225]
    rates: {pass: 88.1%, B-: 75.67%, observed: 2259}
  CS 241:
    title: System Programming
    credits: 4
    area: Programming
    needs: CS 225 and CS 233
    rates: {pass: 81.78%, B-: 63.69%, observed: 2138}
  CS 357:
    title: Numerical Methods
    credits: 3
    area: Theory
    needs: CS 125 and MATH 241 and MATH 415
    assumed_standing: 24 credits
    rates: {pass: 90.94%, B-: 74.38%, observed: 2785}
  CS 361:
    title: Probability and Statistics
    credits: 3
    area: Theory
    needs: MATH 220
    corequisites: [MATH 415]
    assumed_standing: 24 credits
    rates: {pass: 90.81%, B-: 80.93%, observed: 612}
  CS 374:
    title: Algorithms and Models of Computation
    credits: 4
    area: Theory
    needs: CS 225
    assumed_standing: 24 credits
    rates: {pass: 84.62%, B-: 54.87%, observed: 3121}
  CS 421:
    title: Programming Languages and Compilers
    credits: 3
    area: Programming
    needs: CS 233 and CS 374
    assumed_standing: 48 credits
    rates: {pass: 95.33%, B-: 86.24%, observed: 1953}
  CS 492:
    title: Senior Project
    credits: 3
    area: Professional practice
    needs: CS 241 and CS 374
    standing: senior
    rates: {pass: 98.13%, B-: 92.45%, observed: 93}
  CS 423:
    title: Operating Systems Design
    credits: 3
    area: Systems
    offered: spring
    needs: CS 241
    assumed_standing: 48 credits
    rates: {pass: 94.71%, B-: 82.96%, observed: 341}
  CS 425:
    title: Distributed Systems
    credits: 3
    area: Systems
    needs: CS 241
    assumed_standing: 48 credits
    rates: {pass: 95.74%, B-: 89.02%, observed: 1861}
  CS 438:
    title: Communication Networks
    credits: 3
    area: Systems
    needs: CS 241 and CS 361
    assumed_standing: 48 credits
    rates: {pass: 87.88%, B-: 76%, observed: 674}
  CS 461:
    title: Computer Security
    credits: 4
    area: Systems
    needs: CS 241
    assumed_standing: 48 credits
    rates: {pass: 93.12%, B-: 76.92%, observed: 1217}
  CS 411:
    title: Database Systems
    credits: 3
    area: AI and data
    needs: CS 225
    assumed_standing: 48 credits
    rates: {pass: 95.87%, B-: 91.26%, observed: 1725}
  CS 440:
    title: Artificial Intelligence
    credits: 3
    area: AI and data
    needs: CS 225
    assumed_standing: 48 credits
    rates: {pass: 95.02%, B-: 83.68%, observed: 2213}
  CS 412:
    title: Data Mining
    credits: 3
    area: AI and data
    needs: CS 225
    assumed_standing: 48 credits
    rates: {pass: 95.43%, B-: 85.97%, observed: 1559}
  CS 446:
    title: Machine Learning
    credits: 3
    area: AI and data
    needs: CS 374 and CS 440
    assumed_standing: 48 credits
    rates: {pass: 95.37%, B-: 91.88%, observed: 1169}
  CS 427:
    title: Software Engineering
    credits: 3
    area: Design
    offered: fall
    needs: CS 225 and CS 374
    assumed_standing: 48 credits
    rates: {pass: 97.8%, B-: 88.63%, observed: 486}
  CS 465:
    title: User Interface Design
    credits: 3
    area: Design
    needs: CS 225
    assumed_standing: 48 credits
    rates: {pass: 98%, B-: 90.33%, observed: 1185}
  CS 418:
    title: Interactive Computer Graphics
    credits: 3
    area: Design
    needs: CS 225 and MATH 415
    assumed_standing: 48 credits
    rates: {pass: 90.94%, B-: 78.96%, observed: 1052}
  MATH 220:
    title: Calculus I
    credits: 5
    area: Mathematics
    rates: {pass: 76.32%, B-: 52.69%, observed: 4807}
  MATH 231:
    title: Calculus II
    credits: 3
    area: Mathematics
    needs: MATH 220
    rates: {pass: 86.93%, B-: 64.65%, observed: 8061}
  MATH 241:
    title: Calculus III
    credits: 4
    area: Mathematics
    needs: MATH 231
    rates: {pass: 88.78%, B-: 63.9%, observed: 10240}
  MATH 415:
    title: Applied Linear Algebra
    credits: 3
    area: Mathematics
    needs: MATH 241
    assumed_standing: 24 credits
    rates: {pass: 90.72%, B-: 69.54%, observed: 6629}
  PHYS 211:
    title: 'Physics: Mechanics'
    credits: 4
    area: Physics
    corequisites: [MATH 231]
    rates: {pass: 86.72%, B-: 66.79%, observed: 7468}
  PHYS 212:
    title: 'Physics: Electricity and Magnetism'
    credits: 4
    area: Physics
    needs: PHYS 211
    corequisites: [MATH 241]
    rates: {pass: 87.73%, B-: 66.08%, observed: 6894}
  Composition: {slots: [4], area: General education}
  Humanities elective: {slots: [3, 3, 3], area: General education}
  Social science elective: {slots: [3, 3, 3], area: General education}
  Free elective: {slots: [3, 3, 3, 3, 4]}

# Added by hand.
situations:
  second_year:
    about: You have passed the usual first-year courses.
    state: {cs100: true, cs125: true, cs126: true, cs173: true, math220: true, math231: true,
      composition: true, humanities_elective: true, humanities_elective_2: true,
      social_science_elective: true, term: 3}
  final_year:
    about: You have kept to the usual plan, and are starting your last year.
    state: {cs100: true, cs125: true, cs126: true, cs173: true, cs210: true, cs225: true, cs233: true,
      cs241: true, cs357: true, cs361: true, cs374: true, cs421: true, math220: true, math231: true,
      math241: true, math415: true, phys211: true, phys212: true, composition: true,
      humanities_elective: true, humanities_elective_2: true, humanities_elective_3: true,
      social_science_elective: true, social_science_elective_2: true, social_science_elective_3: true,
      free_elective: true, free_elective_2: true, free_elective_3: true, term: 7}
  transfer:
    about: You are transferring in with 57 credits of first-year and general courses.
    state: {cs100: true, cs125: true, cs126: true, cs173: true, math220: true, math231: true,
      composition: true, humanities_elective: true, humanities_elective_2: true,
      humanities_elective_3: true, social_science_elective: true, social_science_elective_2: true,
      social_science_elective_3: true, free_elective: true, free_elective_2: true, free_elective_3: true,
      free_elective_4: true, free_elective_5: true, term: 5}
