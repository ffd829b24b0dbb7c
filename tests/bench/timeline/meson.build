benchmark('timeline', executable('bench-timeline', 'bench-timeline.c', dependencies: mayfly_dep),
  args: [bench_levels / 'swarm.level.json', bench_levels / 'hazard.level.json'], timeout: 600)
