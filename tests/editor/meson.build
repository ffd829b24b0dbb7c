harness_dep = declare_dependency(
  link_with: static_library('harness', 'harness.c', 'harness-fields.c', 'harness-input.c',
    dependencies: [editor_dep.partial_dependency(compile_args: true, includes: true), dependency('gtk4-x11')],
  ),
  dependencies: editor_dep,
  include_directories: include_directories('.'),
)

# Each NAME is test-NAME.c. These need no display.
plain_tests = [
  'gizmo',
  'render',
  'render-command',
  'view',
  'life-words',
  'preview',
  'sounds',
  'widget-arithmetic',
]

# These use harness.h.
window_tests = [
  'canvas-window',
  'gizmo-window',
  'player-window',
  'timeline-window',
  'files-window',
  'inspector-window',
  'triggers-window',
  'widgets-window',
]

foreach name : plain_tests + window_tests
  test(name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: name in window_tests ? harness_dep : editor_dep),
    depends: [mayfly_editor, synthesise_sounds],
    env: test_env,
    protocol: 'tap',
    suite: 'editor',
    timeout: 600,
  )
endforeach
