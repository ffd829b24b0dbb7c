core_sources += files(
  'checkpoint-store.c',
  'forecast.c',
  'history.c',
  'playhead.c',
  'story.c',
  'survey.c',
  'timeline.c',
  'trend.c',
)
