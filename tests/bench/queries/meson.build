benchmark('queries', executable('bench-queries', 'bench-queries.c', dependencies: mayfly_runtime_dep),
  args: bench_levels / 'swarm.level.json', timeout: 600)
