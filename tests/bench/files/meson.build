benchmark('files', executable('bench-files', 'bench-files.c', dependencies: [mayfly_dep, scratch_dep]), timeout: 600)
