# The sounds are kept in the repository, so that the examples work from a checkout. A test finds any that are stale.
synthesise_sounds = executable('synthesise-sounds', 'synthesise.c', dependencies: dependency('glib-2.0'))
