"""One module for each subcommand of mdp-tutor."""
