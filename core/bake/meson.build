core_sources += files(
  'bake.c',
  'borrowed.c',
  'glb.c',
  'losses.c',
  'solids.c',
  'tracks.c',
  'wardrobe.c',
)
