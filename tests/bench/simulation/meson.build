# The peers get every advantage that the compiler can give them on this machine.
peer_args = cc.get_supported_arguments('-O3', '-march=native', '-ffp-contract=fast', '-mprefer-vector-width=512')
simulation_sources = files('bench-simulation.c', 'contestants.c', 'falling-peer.c', 'plain-peer.c', 'vector-peer.c')
simulation_args = ['-DBENCH_LEVELS="@0@"'.format(bench_levels)]

entt_include = get_option('entt_include')
if entt_include != '' and add_languages('cpp', native: false, required: false)
  simulation_sources += files('entt-peer.cpp')
  simulation_args += '-DHAVE_ENTT'
endif

benchmark('simulation',
  executable('bench-simulation', simulation_sources,
    c_args: peer_args + simulation_args,
    cpp_args: peer_args + ['-std=c++20', '-DNDEBUG', '-isystem', entt_include],
    dependencies: mayfly_dep,
  ),
  timeout: 1800,
)
