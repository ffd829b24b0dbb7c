editor_sources += files(
  'asset.c',
  'gltf.cpp',
  'image.c',
  'mesh.c',
  'simplify.c',
)
