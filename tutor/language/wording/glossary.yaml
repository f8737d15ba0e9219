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
bellman equation, bellman backup, bellman, backup: >-
  The Bellman equation says that a choice's value is its reward now, plus the discount times the average
  value of what comes next. Applying it again and again finds the best policy.
transition, transition probability, probability: >-
  A transition probability is the chance that a choice leads from one situation to another.
estimate, simulation, margin, margin of error: >-
  Where a problem is too big to solve exactly, I play out each plan many times at random and average the
  results. The ± figure says how far off that average may be, 19 times in 20.
tie, tied: Choices are tied when they come to the same points, so that either will do.
frame, frames: A frame is the author's note on one thing in the model. "More detail" climbs to more general ones.
value iteration: >-
  Value iteration starts every state's value at 0, and applies the Bellman equation to all of them, round after
  round, until they stop changing.
policy iteration: >-
  Policy iteration works out what a policy is worth, switches each state to the choice that is best by those
  values, and repeats until nothing switches.
markov property, markov assumption, markovian, memoryless: >-
  The Markov property says that what happens next depends only on the present state and choice, and not on how
  you got there.
q learning: >-
  Q-learning learns each choice's value from experience, with no model. It updates toward the best next choice,
  so it learns the best policy even while it explores.
sarsa: >-
  SARSA learns each choice's value from experience, and updates toward the choice that it really makes next. So
  it allows for its own exploring, and may learn a safer route than Q-learning does.
on policy, off policy, on policy learning, off policy learning: >-
  An on-policy method, such as SARSA, learns about the policy that it follows. An off-policy one, such as
  Q-learning, learns about another: usually the best.
model free, model based, model free learning, reinforcement learning: >-
  A model-free method learns by trial and error, without knowing the probabilities and rewards. I am model-based:
  I am given them, and calculate.
epsilon greedy, ε greedy, e greedy, epsilon: >-
  An ε-greedy policy makes a random choice a share ε of the time, and otherwise the one that looks best.
exploration, exploitation: >-
  Exploration is trying choices to learn what they do. Exploitation is making the one that looks best so far.
episode, episodes: An episode is one run, from the start until it ends.
return, returns, discounted return: >-
  The return is the total reward of one episode, with any discount applied. A state's value is its average return.
stationary distribution, steady state: >-
  The stationary distribution is the share of time spent in each state in the long run, under some policy.
s s policy, (s,s) policy: >-
  An (s, S) policy orders nothing until the stock falls to s or below, and then orders enough to bring it up to S.
pomdp, partially observable, partial observability, belief state: >-
  In a partially observable MDP the state can't be seen, so you act on a belief: a probability for each state.
  I assume that the state is known.
