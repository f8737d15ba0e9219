# The tutor's own terms. Each is known by its name and by any of the names after a comma.
markov decision process, mdp, model: >-
  A Markov decision process is a model of a series of decisions: the situations that can arise, the choices
  in each, how likely each result is, and what each is worth.
points, point, score, value, utility, q value, expected value, expected utility, outlook, value function: >-
  Points add up all the gains and costs ahead, each weighed by how likely it is, if you follow the advice
  from then on. The best choice has the most. Textbooks call this its value, utility or Q-value.
reward, rewards, cost, penalty: >-
  A reward is the number of points that the model's author gives to something good, or takes away for
  something bad.
discount, discount factor, discounting, gamma: >-
  The discount makes later steps count for less. At 0.9, a point one step from now is worth 0.9 of a point
  now. At 1, they count the same.
horizon: The horizon is how many decisions there are in all. With none, they go on until the end, or for ever.
policy, optimal policy, strategy: A policy says what to do in every situation. My advice follows the best one.
state, situation, variable, variables: >-
  The state is the present situation, given as the value of each variable: each fact that can change.
action, choice: An action is something that you can do. A choice is the action, or the actions, of one step.
relevant variable, relevance: >-
  The relevant variable is the fact that most changes the outlook when it alone is changed.
minimal sufficient explanation, proof, mse: >-
  The proof names the fewest outcomes that show the advice is best, even with the worst assumed for the rest.
frequency, occupancy, occupancy frequency, scenario: >-
  An outcome's frequency, or occupancy, is how many times to expect it from now on, with later steps
  counting for less if there is a discount.
bellman equation, bellman backup, bellman, backup, value iteration: >-
  The Bellman equation says that a choice's value is its reward now, plus the discount times the average
  value of what comes next. Applying it again and again finds the best policy.
transition, transition probability, probability: >-
  A transition probability is the chance that a choice leads from one situation to another.
estimate, simulation, margin, margin of error: >-
  Where a problem is too big to solve exactly, I play out each plan many times at random and average the
  results. The ± figure says how far off that average may be, 19 times in 20.
tie, tied: Choices are tied when they come to the same points, so that either will do.
frame, frames: A frame is the author's note on one thing in the model. "More detail" climbs to more general ones.
