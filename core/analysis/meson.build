core_sources += files(
  'checkpoint-store.c',
  'forecast.c',
  'history.c',
  'playhead.c',
  'recording.c',
  'story.c',
  'timeline.c',
  'trend.c',
)
