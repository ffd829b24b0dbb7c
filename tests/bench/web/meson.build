# `./dev bench` first builds the web package, which this runs.
benchmark('web', find_program(meson.project_source_root() / 'core/bindings/web/bench/frame.js'),
  args: [executable('native-frame', 'native-frame.c', dependencies: mayfly_dep), bench_levels / 'swarm.level.json'],
  timeout: 600,
)
