benchmark('canvas', executable('bench-canvas', 'bench-canvas.c', 'bare-loop.c', dependencies: harness_dep),
  depends: mayfly_editor,
  env: test_env,
  timeout: 900,
)
