runtime_sources += files('environment.c', 'random.c', 'sha256.c', 'transform.c')
