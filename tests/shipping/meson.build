shipping_env = test_env
shipping_env.set('MAYFLY_LOCALEDIR', get_option('prefix') / get_option('localedir'))

test('languages', find_program('test-languages'),
  args: [executable('game', 'game.c', dependencies: mayfly_dep), mayfly_cli] + (with_editor ? [mayfly_editor] : []),
  depends: catalogues,
  env: shipping_env,
  protocol: 'tap',
  suite: 'cli',
  timeout: 300,
)

# Gathering texts from templates and desktop files takes the rules that come with GTK.
if with_editor
  foreach name : ['catalogues', 'desktop']
    test(name, find_program('test-' + name),
      depends: desktop_files,
      env: test_env,
      protocol: 'tap',
      suite: 'shipping',
      timeout: 300,
    )
  endforeach
endif
