benchmark('timeline', executable('bench-timeline', 'bench-timeline.c', dependencies: mayfly_dep),
  args: bench_levels / 'swarm.level.json', timeout: 600)
