core_sources += files('cores.c', 'host.c', 'inspection.c', 'snapshots.c')
