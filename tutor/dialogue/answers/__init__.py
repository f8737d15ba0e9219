"""One answerer for each kind of request. Each gives a finding, which `language.wording` puts in words."""
