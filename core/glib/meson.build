core_sources += files('host.c', 'inspection.c', 'snapshots.c')
