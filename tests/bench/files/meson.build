benchmark('files', executable('bench-files', 'bench-files.c', dependencies: [mayfly_dep, scratch_dep]), timeout: 600)
if with_editor
  benchmark('edits', executable('bench-edits', 'bench-edits.c', dependencies: editor_dep), timeout: 600)
endif
