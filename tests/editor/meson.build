harness_dep = declare_dependency(
  link_with: static_library('harness', 'harness.c', 'harness-document.c', 'harness-fields.c', 'harness-input.c',
    'harness-screen.c', 'harness-waiting.c',
    dependencies: [editor_dep.partial_dependency(compile_args: true, includes: true), dependency('gtk4-x11'), dependency('x11')],
  ),
  dependencies: editor_dep,
  include_directories: include_directories('.'),
)

# Each NAME is test-NAME.c. These need no display.
plain_tests = [
  'document-edits',
  'document-files',
  'document-history',
  'document-ids',
  'document-instances',
  'document-links',
  'document-looks',
  'document-revising',
  'document-structure',
  'document-targets',
  'effects',
  'film',
  'gizmo',
  'life-words',
  'models',
  'over-life',
  'preview',
  'render',
  'render-command',
  'render-looks',
  'sounds',
  'trigger-words',
  'view',
  'widget-arithmetic',
]

# These start with harness_init().
window_tests = [
  'application-window',
  'canvas-window',
  'crash-window',
  'files-window',
  'gizmo-window',
  'inspector-window',
  'outliner-window',
  'player-window',
  'portal-window',
  'populations-window',
  'scenery-window',
  'showing-window',
  'timeline-window',
  'triggers-window',
  'widgets-window',
]

# Window tests run one at a time: software OpenGL takes every core.
foreach name : plain_tests + window_tests
  program = executable('test-' + name, 'test-' + name + '.c', dependencies: [harness_dep, test_models_dep])
  test(name, program,
    depends: [mayfly_editor, synthesise_sounds, sculpt_models],
    env: test_env,
    is_parallel: name not in window_tests,
    protocol: 'tap',
    suite: 'editor',
    timeout: 600,
  )
endforeach
