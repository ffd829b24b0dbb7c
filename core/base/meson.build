runtime_sources += files('array.c', 'files.c', 'memory.c', 'messages.c', 'names.c', 'text.c', 'unicode.c', 'version.c')
