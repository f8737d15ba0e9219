"""Limits on input, set well above what users bring. docs/limits.md lists them."""

FILE_BYTES = 20_000_000
YAML_NODES = 500_000
YAML_NESTING = 40
EXPRESSION_CHARACTERS = 100_000
EXPRESSION_NESTING = 200
VARIABLES = 5_000
VALUES = 10_000_000
ACTIONS = 5_000
HORIZON = 10_000
DRAW_OUTCOMES = 500  # of a Poisson or binomial draw
DRAW_PROBABILITIES = 500_000  # its outcomes, times the combinations of the values that it reads
QUESTION_CHARACTERS = 2_000
PASTED_CHARACTERS = 100_000
CHOICES = 200_000  # listed at once
EXACT_TRANSITIONS = 30_000_000
EXACT_VALUES = 60_000_000  # states times steps, or states times choices, held at once
WORKBOOK_BYTES = 200_000_000
SPREADSHEET_COLUMNS = 500
COURSES = 2_000
PREREQUISITE_CHARACTERS = 2_000
RDDL_TERMS = 5_000_000
RDDL_DRAW_CASES = 64  # the ways in which actions and other draws can set one draw's probabilities
SIMULATED_STEPS = 1_000  # in a run with no horizon
SIMULATED_WORK = 1_000_000  # a run's steps, times the variables, actions and chances
TERMS = 40
LISTED_STATES = 50_000  # up to here, a list of the reachable states is complete
