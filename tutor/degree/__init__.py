"""All that knows what a course is. It plugs into the general layers, which never import it."""
