# The models are kept in the repository, so that the examples work from a checkout. A test finds any that are stale.
sculpt_models = executable('sculpt-models', 'sculpt.c', 'writers.c', dependencies: [dependency('glib-2.0'), math_dep])
