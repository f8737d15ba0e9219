"""The kinds of request that a degree adds. A course is named by its action, such as `take_cs225`."""
