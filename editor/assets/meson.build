editor_sources += files(
  'asset.c',
  'gltf-materials.cpp',
  'gltf.cpp',
  'image.c',
  'mesh.c',
  'simplify.c',
)
