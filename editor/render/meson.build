editor_sources += files(
  'camera.c',
  'command.c',
  'framing.c',
  'grid.c',
  'instances.c',
  'meshes.c',
  'models.c',
  'offscreen.c',
  'outlines.c',
  'palette.c',
  'programs.c',
  'renderer.c',
  'sketch.c',
  'vector.c',
)
editor_sources += gnome.compile_resources('render-resources', 'render.gresource.xml', c_name: 'mayfly_render')
