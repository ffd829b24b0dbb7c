runtime_sources += files('array.c', 'memory.c', 'messages.c', 'names.c', 'version.c')
