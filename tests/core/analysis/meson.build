foreach name : ['timeline', 'glimpse', 'story', 'forecast', 'populations']
  test(name == 'populations' ? 'analysis-populations' : name, executable('test-' + name, 'test-' + name + '.c', 'plain-run.c', dependencies: core_test_dep),
    env: test_env, protocol: 'tap', suite: 'core', timeout: 120)
endforeach
