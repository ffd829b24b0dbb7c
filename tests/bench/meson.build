# Each benchmark prints its figures as ratios to a peer in the same run. `./dev bench` runs them.
bench_levels = meson.current_source_dir() / 'levels'

subdir('simulation')
subdir('queries')
subdir('files')
subdir('timeline')
subdir('web')
if with_editor
  subdir('canvas')
endif
