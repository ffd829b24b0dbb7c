core_sources += files(
  'checkpoint-store.c',
  'forecast.c',
  'growth.c',
  'heat-map.c',
  'history.c',
  'playhead.c',
  'recording.c',
  'story.c',
  'sweep.c',
  'timeline.c',
  'trend.c',
)
