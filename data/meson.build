if get_option('editor')
  subdir('settings')
endif
