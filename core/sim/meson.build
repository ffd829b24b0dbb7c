runtime_sources += files(
  'actions.c',
  'batches.c',
  'events.c',
  'kernels/choice.c',
  'looks.c',
  'nodes.c',
  'queries.c',
  'search/index.c',
  'search/nearest.c',
  'search/regions.c',
  'shapes/arcs.c',
  'shapes/behaviours.c',
  'shapes/carriers.c',
  'shapes/deaths.c',
  'shapes/evenness.c',
  'shapes/lifecycle.c',
  'shapes/limits.c',
  'shapes/newborns.c',
  'shapes/offsets.c',
  'shapes/offspring.c',
  'shapes/origins.c',
  'shapes/population.c',
  'shapes/pose-cache.c',
  'shapes/recipes.c',
  'shapes/routes.c',
  'shapes/sources.c',
  'shapes/spawning.c',
  'shapes/tallies.c',
  'shapes/waves.c',
  'sim.c',
  'state/sections.c',
  'state/shapes.c',
  'state/snapshot-files.c',
  'state/snapshot.c',
  'state/state.c',
  'storage/archive.c',
  'storage/birth-order.c',
  'storage/wheel.c',
  'triggers/cues.c',
  'triggers/game-sequence.c',
  'triggers/runner.c',
  'triggers/trigger.c',
  'triggers/use.c',
  'volumes/barriers.c',
  'volumes/births.c',
  'volumes/body.c',
  'volumes/bounce.c',
  'volumes/geometry.c',
  'volumes/tree.c',
  'volumes/volumes.c',
)

# The kernels are compiled once for each instruction set. kernels/choice.c has the same list.
kernel_sources = files(
  'kernels/flight.c',
  'kernels/look-ahead.c',
  'kernels/poses.c',
  'kernels/rows.c',
  'kernels/sweep.c',
  'kernels/table.c',
)
instruction_sets = {'scalar': ['-DMF_LANES=1']}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'sse2': ['-DMF_LANES=4'],
    'avx2': ['-DMF_LANES=8', '-mavx2'],
    'avx512': ['-DMF_LANES=16', '-mavx512f', '-mavx512dq'],
  }
elif host_machine.cpu_family() == 'aarch64'
  instruction_sets += {'neon': ['-DMF_LANES=4']}
endif

foreach name, flags : instruction_sets
  core_kernels += static_library('mayfly-' + name,
    kernel_sources + (name == 'scalar' ? files('kernels/one-shape.c') : []),
    c_args: core_args + runtime_args + flags + ['-DMF_INSTRUCTIONS=' + name],
    dependencies: math_dep,
    include_directories: core_include,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  )
endforeach
