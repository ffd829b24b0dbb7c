core_sources += files('random.c', 'transform.c')
